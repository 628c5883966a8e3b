'use client'

import { Tag as TagIcon } from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'
import { useWrite } from '@/app/_lib/use-write'
import { useKnownLabels } from '@/app/trials/trial-annotations'
import { AddDialog } from '@/components/annotations/add-dialog'
import { RemoveNoteDialog } from '@/components/annotations/remove-note-dialog'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import { MAX_LABEL_LENGTH, spellAsKnown } from '@/lib/domain/annotations/text'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { BrowsedAnnotations } from '@/lib/page-api/answers'
import type { LabelCount } from '@/lib/results/schemas/annotations'
import { countOf } from '@/lib/values/format'

interface MatchesProps {
  jobId: string
  filter: TrialFilter
  matches: number
}

function AddToMatches({
  jobId,
  filter,
  matches,
  onClose,
}: MatchesProps & { onClose: () => void }): ReactNode {
  const write = useWrite()
  return (
    <AddDialog
      title={`Annotate ${countOf(matches, 'Trial')}`}
      draftName={jobId}
      firstField="label"
      known={useKnownLabels(jobId)}
      onAdd={(added, signal) =>
        write('annotateJob', { job_id: jobId, filter, edit: { action: 'add', ...added } }, signal)
      }
      onClose={onClose}
    />
  )
}

export function LabelMatches(props: MatchesProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <Button
        className="ml-2"
        title="Put a label or a note on every Trial that matches"
        onClick={() => setOpen(true)}
      >
        <TagIcon className="size-4" />
        Label all
      </Button>
      {isOpen && <AddToMatches {...props} onClose={() => setOpen(false)} />}
    </>
  )
}

interface LabelProps {
  jobId: string
  label: LabelCount
  /** All of the Job's. */
  labels: readonly LabelCount[]
}

function RenameDialog({ jobId, label, labels, onClose }: LabelProps & { onClose: () => void }): ReactNode {
  const write = useWrite()
  const listId = useId()
  const [typed, setTyped] = useState('')
  const others = labels.map(({ name }) => name).filter((name) => name !== label.name)
  const to = spellAsKnown(typed, others)
  const isMerge = others.includes(to)
  const edit = { action: 'rename' as const, labels: [label.name], to }
  return (
    <FormDialog
      title={`Rename or merge “${label.name}”`}
      submit={{ label: isMerge ? 'Merge' : 'Rename', variant: 'primary', disabled: !to || to === label.name }}
      onSubmit={(signal) => write('annotateJob', { job_id: jobId, filter: {}, edit }, signal)}
      onClose={onClose}
    >
      <input
        aria-label="New name"
        placeholder="New name"
        list={listId}
        autoComplete="off"
        maxLength={MAX_LABEL_LENGTH}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        className="field w-full"
      />
      <datalist id={listId}>
        {others.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <p className="wrap-anywhere text-muted">
        {isMerge
          ? `The two become “${to}”, and cannot be split again.`
          : 'To merge it with another label, give that label’s name.'}
      </p>
    </FormDialog>
  )
}

export function LabelActions(props: LabelProps): ReactNode {
  const { jobId, label } = props
  const write = useWrite()
  const [open, setOpen] = useState<'rename' | 'remove' | null>(null)
  const close = (): void => setOpen(null)
  const edit = { action: 'remove' as const, labels: [label.name] }
  return (
    <>
      <Button variant="quiet" aria-label={`Rename or merge ${label.name}`} onClick={() => setOpen('rename')}>
        Rename or merge
      </Button>
      <Button variant="quiet" aria-label={`Remove ${label.name}`} onClick={() => setOpen('remove')}>
        Remove
      </Button>
      {open === 'rename' && <RenameDialog {...props} onClose={close} />}
      {open === 'remove' && (
        <FormDialog
          title={`Remove “${label.name}”?`}
          submit={{ label: 'Remove', variant: 'danger' }}
          onSubmit={(signal) => write('annotateJob', { job_id: jobId, filter: {}, edit }, signal)}
          onClose={close}
        >
          <p className="text-muted">
            It comes off {countOf(label.count, 'Trial')} of this Job, whoever gave it.
          </p>
        </FormDialog>
      )}
    </>
  )
}

export function NoteActions({
  jobId,
  note,
}: {
  jobId: string
  note: BrowsedAnnotations['items'][number]
}): ReactNode {
  const write = useWrite()
  const [isOpen, setOpen] = useState(false)
  const edit = { action: 'remove' as const, note: note.text }
  return (
    <>
      <Button variant="quiet" aria-label="Remove this note" onClick={() => setOpen(true)}>
        Remove
      </Button>
      {isOpen && (
        <RemoveNoteDialog
          title={`Remove this note from ${countOf(note.trial_count, 'Trial')}?`}
          text={note.text}
          onRemove={(signal) => write('annotateJob', { job_id: jobId, filter: {}, edit }, signal)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  )
}
