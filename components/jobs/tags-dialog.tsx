import { X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { FormDialog } from '../ui/form-dialog'
import type { JobDialogProps } from './job-dialogs'

export function TagsDialog({
  job,
  onSave,
  onClose,
}: JobDialogProps & { onSave: (tags: string[]) => Promise<void> }): ReactNode {
  const [kept, setKept] = useState([...new Set(job.tags)])
  const [typed, setTyped] = useState('')
  return (
    <FormDialog
      title="Edit tags"
      submit={{ label: 'Save', variant: 'primary' }}
      onSubmit={() => onSave([...kept, ...typed.split(/[,，、]/)])}
      onClose={onClose}
    >
      <label className="block space-y-1">
        <span className="block text-muted">Add tags, with commas between them</span>
        <input
          value={typed}
          placeholder="baseline, nightly"
          onChange={({ target }) => setTyped(target.value)}
          className="field w-full"
        />
      </label>
      <ul aria-label="Tags" className="flex flex-wrap gap-1.5 empty:hidden">
        {kept.map((tag) => (
          <li key={tag} className="flex max-w-full items-center rounded-md bg-accent-soft pl-2 text-accent">
            <span className="truncate">{tag}</span>
            <button
              type="button"
              aria-label={`Remove ${tag}`}
              onClick={() => setKept(kept.filter((other) => other !== tag))}
              className="p-1.5"
            >
              <X className="size-3" />
            </button>
          </li>
        ))}
      </ul>
    </FormDialog>
  )
}
