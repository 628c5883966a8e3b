import { FunnelX, Unlink } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import type { BenchmarkOverview } from '@/lib/results/compare/overview'
import { countOf } from '@/lib/values/format'

interface NothingSharedProps {
  benchmark: BenchmarkOverview
  query: ComparisonQuery
  onChange: (change: ComparisonQuery) => void
}

export function MatchByName({ onChange }: Pick<NothingSharedProps, 'onChange'>): ReactNode {
  return (
    <Button className="text-ink" onClick={() => onChange({ match: 'name' })}>
      Match by name
    </Button>
  )
}

function NoTasks({ query: { tag, verifier }, onChange }: NothingSharedProps): ReactNode {
  const slice = [tag && `the tag “${tag}”`, verifier && `the Verifier “${verifier}”`].filter(Boolean)
  if (slice.length === 0) {
    return (
      <EmptyState icon={Unlink} title="No Tasks to compare yet">
        <p>The charts appear here once Tasks are planned.</p>
      </EmptyState>
    )
  }
  return (
    <EmptyState icon={FunnelX} title="No Task matches">
      <p className="wrap-anywhere">No Task of this Benchmark has {slice.join(' and ')}.</p>
      <Button className="text-ink" onClick={() => onChange({ tag: null, verifier: null })}>
        Show all Tasks
      </Button>
    </EmptyState>
  )
}

export function NothingShared(props: NothingSharedProps): ReactNode {
  const { benchmark, onChange } = props
  if (benchmark.counts.left_out === 0) return <NoTasks {...props} />
  return (
    <EmptyState icon={Unlink} title="These Jobs have no Task in common">
      <p>
        No Task is the same in all of them, so a chart would set scores on different work side by side. Remove
        a Job to see the rest, or run the Agents on the same Tasks.
      </p>
      {benchmark.changed_count > 0 && (
        <>
          <p>
            {countOf(benchmark.changed_count, 'Task has', 'Tasks have')} the same name, but other data,
            another Environment or edited Verifiers. If you know that the change does not matter, you can
            compare all the same.
          </p>
          <MatchByName onChange={onChange} />
        </>
      )}
    </EmptyState>
  )
}
