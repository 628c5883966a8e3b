import type { ReactNode } from 'react'
import { Button } from './button'
import { Command } from './copyable'
import { Dialog } from './dialog'

interface NoteDialogProps {
  title: string
  text: string
  command?: string
  onClose: () => void
}

/** Stands in for a form that has nothing to send. */
export function NoteDialog({ title, text, command, onClose }: NoteDialogProps): ReactNode {
  return (
    <Dialog label={title} onClose={onClose} className="max-w-md">
      <div className="space-y-3 p-5">
        <h2 className="line-clamp-3 text-base font-semibold wrap-anywhere">{title}</h2>
        <p className="wrap-anywhere">{text}</p>
        {command && <Command>{command}</Command>}
        <div className="flex justify-end pt-1">
          <Button onClick={onClose}>Close</Button>
        </div>
      </div>
    </Dialog>
  )
}
