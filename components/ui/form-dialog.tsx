import type { ReactNode } from 'react'
import { isTrialbookError } from '@/lib/domain/errors'
import { Button } from './button'
import { Dialog } from './dialog'
import { NoteDialog } from './note-dialog'
import { TOO_LATE, useSubmission } from './use-submission'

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
  const submission = useSubmission(onClose)
  const { cancel, isPending, isCancelling, error } = submission
  if (submission.wasTooLate) return <NoteDialog title={title} text={TOO_LATE} onClose={onClose} />
  return (
    <Dialog label={title} onClose={cancel} className="max-w-md">
      <form
        className="space-y-3 p-5"
        onSubmit={(event) => {
          event.preventDefault()
          submission.submit(async (signal) => {
            await onSubmit(signal)
            if (!signal.aborted) onClose()
          })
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
