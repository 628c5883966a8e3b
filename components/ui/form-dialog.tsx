import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { isTrialbookError } from '@/lib/domain/errors'
import { Button } from './button'
import { Dialog } from './dialog'

interface FormDialogProps {
  title: string
  submit: { label: string; variant: 'primary' | 'danger'; disabled?: boolean }
  closeLabel?: string
  /** The dialog closes once it resolves, and shows the message if it rejects. */
  onSubmit: () => Promise<void>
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
  const { mutate, isPending, error } = useMutation({
    mutationFn: onSubmit,
    onSuccess: onClose,
    networkMode: 'always',
  })
  return (
    <Dialog label={title} onClose={onClose} className="max-w-md">
      <form
        className="space-y-3 p-5"
        onSubmit={(event) => {
          event.preventDefault()
          mutate()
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
          <Button onClick={onClose}>{closeLabel}</Button>
          <Button type="submit" variant={submit.variant} disabled={isPending || submit.disabled}>
            {submit.label}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}
