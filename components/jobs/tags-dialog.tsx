import { X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { FormDialog } from '../ui/form-dialog'
import type { EditDialogProps } from './job-dialogs'

export function TagsDialog({ job, onSave, onClose }: EditDialogProps): ReactNode {
  const [removed, setRemoved] = useState<string[]>([])
  const [typed, setTyped] = useState('')
  const kept = [...new Set(job.tags)].filter((tag) => !removed.includes(tag))
  const added = typed.split(/[,，、]/).filter((tag) => tag.trim() !== '')
  return (
    <FormDialog
      title="Edit tags"
      submit={{ label: 'Save', variant: 'primary' }}
      onSubmit={(signal) => onSave({ tags: { added, removed } }, signal)}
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
              onClick={() => setRemoved([...removed, tag])}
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
