import { MessageSquareText } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ListedTrial } from '@/lib/page-api/answers'
import { countOf, markSimulated } from '@/lib/values/format'

/** A Trial's labels in a list of Trials, and whether it has notes. */
export function LabelTags({ trial: { labels, note_count } }: { trial: ListedTrial }): ReactNode {
  if (labels.length + note_count === 0) return null
  return (
    <span className="mt-0.5 flex flex-wrap items-center gap-1 text-xs">
      {labels.map(({ name, model_labelled, simulated }) => (
        <span
          key={name}
          className="rounded bg-accent-soft px-1.5 wrap-anywhere text-ink inset-ring inset-ring-accent/25"
        >
          {name}
          {model_labelled && (
            <span className="text-muted"> · {markSimulated('model-labelled', simulated)}</span>
          )}
        </span>
      ))}
      {note_count > 0 && (
        <span className="flex items-center gap-1">
          <MessageSquareText aria-hidden className="size-3" />
          {countOf(note_count, 'note')}
        </span>
      )}
    </span>
  )
}
