import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { isTrialbookError } from '@/lib/domain/errors'
import { Button } from './button'
import { Dialog } from './dialog'

interface FormDialogProps {
  title: string
  submit: { label: string; variant: 'primary' | 'danger'; disabled?: boolean }
  closeLabel?: string
  /** The dialog closes once it resolves, and shows the message if it rejects. Cancel aborts the signal. */
  onSubmit: (signal: AbortSignal) => Promise<void>
  onClose: () => void
  children: ReactNode
}

/** A dialog has so few fields that their messages need no names. */
function describeRefusal(error: Error): string {
  return (isTrialbookError(error) && Object.values(error.fields).join(' ')) || error.message
}

export function FormDialog({
  title,
  submit,
  closeLabel = 'Cancel',
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  const [isCancelling, setCancelling] = useState(false)
  const { mutate, variables, isPending, error } = useMutation({
    mutationFn: ({ signal }: AbortController) => onSubmit(signal),
    onSuccess: onClose,
    onError(failure, { signal }) {
      setCancelling(false)
      // Without an answer, nobody knows whether it was stopped.
      if (signal.aborted && !isTrialbookError(failure, 'unavailable')) onClose()
    },
  })

  /** What was sent is withdrawn, and the dialog stays until the server has said whether that came in time. */
  function cancel(): void {
    if (!isPending) return onClose()
    setCancelling(true)
    variables.abort()
  }

  return (
    <Dialog label={title} onClose={cancel} className="max-w-md">
      <form
        className="space-y-3 p-5"
        onSubmit={(event) => {
          event.preventDefault()
          if (!isPending) mutate(new AbortController())
        }}
      >
        <h2 className="line-clamp-3 text-base font-semibold wrap-anywhere">{title}</h2>
        {children}
        {error && (
          <p role="alert" className="wrap-anywhere whitespace-pre-wrap text-bad">
            {describeRefusal(error)}
          </p>
        )}
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={cancel} disabled={isCancelling}>
            {isCancelling ? 'Cancelling…' : closeLabel}
          </Button>
          <Button type="submit" variant={submit.variant} disabled={isPending || submit.disabled}>
            {submit.label}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}
