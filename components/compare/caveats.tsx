import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import { countOf } from '@/lib/domain/format'
import type { BenchmarkComparison } from '@/lib/results/compare/comparison'

function findCaveats({ agents, shared_tasks, left_out, uneven }: BenchmarkComparison): string[] {
  const pending = agents.reduce((sum, { outcomes }) => sum + outcomes.pending, 0)
  return [
    left_out.length > 0 &&
      `Only the ${countOf(shared_tasks, 'Task')} with the same pin in every Job ${shared_tasks === 1 ? 'is' : 'are'} compared, so a score may differ from its Job's own. ${countOf(left_out.length, 'Task is', 'Tasks are')} left out, and named below.`,
    pending > 0 &&
      `${countOf(pending, 'Trial is', 'Trials are')} unfinished or awaiting review, so these figures can still move.`,
    uneven &&
      'The means are not all over the same Tasks: some have a score from one Agent and none from another.',
  ].filter((caveat) => caveat !== false)
}

/** What a reader must know before trusting the charts. */
export function Caveats({ comparison }: { comparison: BenchmarkComparison }): ReactNode {
  const caveats = findCaveats(comparison)
  if (caveats.length === 0) return null
  return (
    <Notice tone={comparison.left_out.length > 0 ? 'warning' : 'info'}>
      {caveats.map((caveat) => (
        <p key={caveat} className="not-first:mt-1">
          {caveat}
        </p>
      ))}
    </Notice>
  )
}
