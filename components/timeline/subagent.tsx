import { GitBranch } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TimelineEntry } from '@/lib/viewing/timeline'
import { RecordLink } from './record-link'

/** One rail for each subagent that a record is within. The rails of neighbouring rows join up. */
export function Nested({ depth, children }: { depth: number; children: ReactNode }): ReactNode {
  if (depth === 0) return <div className="py-2">{children}</div>
  return (
    <div className="ml-1.5 border-l-2 border-accent/35 pl-2 @md:pl-4">
      <Nested depth={depth - 1}>{children}</Nested>
    </div>
  )
}

export function SubagentHeading({ entry: { record, enters_subagent } }: { entry: TimelineEntry }): ReactNode {
  if (!enters_subagent || record.parent === undefined) return null
  return (
    <p className="mb-1.5 flex items-center gap-1.5 text-xs text-muted">
      <GitBranch className="size-3.5 text-accent" />
      <span>
        <span className="font-semibold text-ink">Subagent</span> of <RecordLink sequence={record.parent} />
      </span>
    </p>
  )
}
