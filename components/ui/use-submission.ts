import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { isTrialbookError } from '@/lib/domain/errors'

type Work = (signal: AbortSignal) => Promise<void>

export const TOO_LATE = 'It was too late to cancel, so this was done.'

export interface Submission {
  submit: (work: Work) => void
  /** What was sent is withdrawn, and the dialog stays until the server has said whether that came in time. */
  cancel: () => void
  reset: () => void
  isPending: boolean
  isCancelling: boolean
  /** It was done although Cancel was pressed. */
  wasTooLate: boolean
  error: Error | null
}

/** What a dialog sends. `onClose` is called only once it is known to be cancelled. */
export function useSubmission(onClose: () => void): Submission {
  const [wasCancelled, setCancelled] = useState(false)
  const { mutate, reset, variables, isPending, isSuccess, error } = useMutation({
    mutationFn: ({ work, stop }: { work: Work; stop: AbortController }) => work(stop.signal),
    onError(failure, { stop }) {
      // Without an answer, nobody knows whether it was stopped.
      if (stop.signal.aborted && !isTrialbookError(failure, 'unavailable')) onClose()
    },
  })
  return {
    submit(work) {
      if (isPending) return
      setCancelled(false)
      mutate({ work, stop: new AbortController() })
    },
    cancel() {
      if (!isPending) return onClose()
      setCancelled(true)
      variables.stop.abort()
    },
    reset() {
      if (!isPending) reset()
    },
    isPending,
    isCancelling: wasCancelled && isPending,
    wasTooLate: wasCancelled && isSuccess,
    error,
  }
}
