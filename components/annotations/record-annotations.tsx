'use client'

import { MessageSquarePlus } from 'lucide-react'
import { createContext, type ReactNode, use } from 'react'
import type { TrialAnnotations } from '@/lib/results/schemas/annotations'
import { AnnotationList } from './annotation-list'

interface Annotating {
  annotations: TrialAnnotations
  /** Of the timeline that is shown. */
  executionId: number
  /** Absent where none can be added. */
  onAdd?: (sequence: number) => void
}

/** Only a Trial's own page gives it, so no other timeline, such as a reviewer's, shows a label or a note. */
export const AnnotatingRecords = createContext<Annotating | null>(null)

export function AnnotateButton({ sequence }: { sequence: number }): ReactNode {
  const onAdd = use(AnnotatingRecords)?.onAdd
  if (!onAdd) return null
  return (
    <button
      type="button"
      aria-label={`Annotate record ${sequence}`}
      title="Put a note or a label on this record"
      onClick={() => onAdd(sequence)}
      className="p-1.5 group-hover:opacity-100 hover:text-accent focus-visible:opacity-100 pointer-fine:opacity-0"
    >
      <MessageSquarePlus className="size-3" />
    </button>
  )
}

export function RecordAnnotations({ sequence }: { sequence: number }): ReactNode {
  const annotating = use(AnnotatingRecords)
  if (!annotating) return null
  const { annotations, executionId } = annotating
  const isHere = (place: { sequence: number | null; execution_id: number | null }): boolean =>
    place.sequence === sequence && (place.execution_id ?? executionId) === executionId
  return (
    <AnnotationList
      annotations={{
        labels: annotations.labels.filter(isHere),
        rejected_labels: [],
        notes: annotations.notes.filter(isHere),
      }}
      className="mb-2 rounded-md border border-accent/30 bg-accent-soft px-3 py-2"
    />
  )
}
