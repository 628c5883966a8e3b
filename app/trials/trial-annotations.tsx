'use client'

import { useMutation } from '@tanstack/react-query'
import { MessageSquareText, Tag as TagIcon } from 'lucide-react'
import { parseAsString, useQueryState } from 'nuqs'
import { type ReactNode, useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { useWrite } from '@/app/_lib/use-write'
import { AddDialog, type AnnotationField } from '@/components/annotations/add-dialog'
import { AnnotationList, type RecordPlace } from '@/components/annotations/annotation-list'
import { RemoveNoteDialog } from '@/components/annotations/remove-note-dialog'
import { KeyHint } from '@/components/review/key-hint'
import { usePageKeys } from '@/components/review/use-page-keys'
import { Button } from '@/components/ui/button'
import { FieldError } from '@/components/ui/field-error'
import type { AnnotationEdit } from '@/lib/domain/annotations/edit'
import type { TrialDetail } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import type { NoteReport } from '@/lib/results/schemas/annotations'

/** What the dialog is open for. Without a record, it is for the whole Trial. */
export interface Adding {
  field: AnnotationField
  record?: { sequence: number; execution_id: number }
}

/** The names that a Job's Trials have been given, to offer again. */
export function useKnownLabels(job_id: string): string[] {
  const { data } = useRead(read('jobLabels', { job_id }), { pollMs: () => false })
  return data?.labels.map(({ name }) => name) ?? []
}

function AddToTrial({
  detail: { trial },
  adding: { field, record },
  onClose,
}: {
  detail: TrialDetail
  adding: Adding
  onClose: () => void
}): ReactNode {
  const write = useWrite()
  return (
    <AddDialog
      title={record ? `Annotate record ${record.sequence}` : 'Annotate this Trial'}
      draftName={`${trial.id}/${record?.sequence ?? ''}`}
      firstField={field}
      known={useKnownLabels(trial.job_id)}
      onAdd={(added, signal) =>
        write('annotateTrial', { trial_id: trial.id, edit: { action: 'add', ...added, ...record } }, signal)
      }
      onClose={onClose}
    />
  )
}

const ADD_BUTTONS = [
  { field: 'label', word: 'Label', key: 'a', Icon: TagIcon },
  { field: 'note', word: 'Note', key: 'm', Icon: MessageSquareText },
] as const

interface TrialAnnotationsProps {
  detail: TrialDetail
  /** The caller keeps it, so that the timeline can open the dialog too. */
  adding: Adding | null
  setAdding: (adding: Adding | null) => void
  /** What Shift with a key annotates. */
  selected?: Adding['record']
  /** Another Trial is being loaded, so a key is not meant for this one. */
  isOutdated?: boolean
  onCite: (place: RecordPlace) => void
}

export function TrialAnnotations({
  detail,
  adding,
  setAdding,
  selected,
  isOutdated,
  onCite,
}: TrialAnnotationsProps): ReactNode {
  const { trial, annotations } = detail
  const write = useWrite()
  const { mutate: edit, error } = useMutation({
    mutationFn: (change: AnnotationEdit) => write('annotateTrial', { trial_id: trial.id, edit: change }),
  })
  const [removing, setRemoving] = useState<NoteReport | null>(null)
  // Whoever steps through the Trials of one label is checking that label.
  const [listed] = useQueryState('label', parseAsString)
  const byModel = [...annotations.labels, ...annotations.rejected_labels].filter(
    ({ by_kind }) => by_kind === 'model',
  )
  const keyed = byModel.find(({ name }) => name === listed) ?? byModel.find(({ checked_by }) => !checked_by)
  usePageKeys(({ key, shiftKey }) => {
    if (isOutdated) return undefined
    const field = ADD_BUTTONS.find((button) => button.key === key.toLowerCase())?.field
    if (field) return () => setAdding({ field, record: shiftKey ? selected : undefined })
    if (!keyed || (key !== 'y' && key !== 'x')) return undefined
    return () => edit({ action: key === 'y' ? 'confirm' : 'reject', labels: [keyed.name] })
  })

  return (
    <section aria-label="Labels and notes" className="min-w-0 rounded-lg border bg-surface">
      <header className="flex items-center py-1 pr-2 pl-4">
        <h2 className="mr-auto font-semibold">Labels and notes</h2>
        {ADD_BUTTONS.map(({ field, word, key, Icon }) => (
          <Button key={field} variant="quiet" aria-keyshortcuts={key} onClick={() => setAdding({ field })}>
            <Icon className="size-3.5" />
            {word}
            <KeyHint>{key}</KeyHint>
          </Button>
        ))}
      </header>
      <AnnotationList
        annotations={annotations}
        keyedId={keyed?.id}
        onCite={onCite}
        onEdit={edit}
        onRemoveNote={setRemoving}
        className="max-h-80 overflow-y-auto border-t px-4 py-3 [scrollbar-width:thin]"
      />
      {error && (
        <div className="px-4 pb-3">
          <FieldError message={error.message} />
        </div>
      )}
      {removing && (
        <RemoveNoteDialog
          title={`Remove this note by ${removing.by}?`}
          text={removing.text}
          onRemove={(signal) =>
            write(
              'annotateTrial',
              { trial_id: trial.id, edit: { action: 'remove', ids: [removing.id] } },
              signal,
            )
          }
          onClose={() => setRemoving(null)}
        />
      )}
      {adding && <AddToTrial detail={detail} adding={adding} onClose={() => setAdding(null)} />}
    </section>
  )
}
