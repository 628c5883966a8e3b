import type { ReactNode } from 'react'
import { FormDialog } from '../ui/form-dialog'

interface RemoveNoteDialogProps {
  title: string
  text: string
  onRemove: (signal: AbortSignal) => Promise<void>
  onClose: () => void
}

/** A label is soon typed again. A note is not, and may be someone else's. */
export function RemoveNoteDialog({ title, text, onRemove, onClose }: RemoveNoteDialogProps): ReactNode {
  return (
    <FormDialog
      title={title}
      submit={{ label: 'Remove', variant: 'danger' }}
      onSubmit={onRemove}
      onClose={onClose}
    >
      <p className="line-clamp-4 border-l-2 pl-3 wrap-anywhere text-muted">{text}</p>
    </FormDialog>
  )
}
