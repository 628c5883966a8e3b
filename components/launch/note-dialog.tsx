import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { Command } from '../ui/copyable'
import { Dialog } from '../ui/dialog'

interface NoteDialogProps {
  title: string
  text: string
  command?: string
  onClose: () => void
}

/** Stands in for a form that the server cannot act on. */
export function NoteDialog({ title, text, command, onClose }: NoteDialogProps): ReactNode {
  return (
    <Dialog label={title} onClose={onClose} className="max-w-md">
      <div className="space-y-3 p-5">
        <h2 className="text-base font-semibold">{title}</h2>
        <p className="wrap-anywhere">{text}</p>
        {command && <Command>{command}</Command>}
        <div className="flex justify-end pt-1">
          <Button onClick={onClose}>Close</Button>
        </div>
      </div>
    </Dialog>
  )
}
