import { Unlink } from 'lucide-react'
import type { ReactNode } from 'react'
import { Charts } from '@/components/charts/charts'
import { withSeriesColors } from '@/components/charts/series-colors'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import type { BenchmarkComparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import type { LabelledJob } from '@/lib/results/job-label'
import { rankAgents } from '@/lib/results/job-totals'
import { Caveats } from './caveats'
import { LeftOutTasks } from './left-out-tasks'
import { ResultsTable } from './results-table'

interface ComparisonViewProps {
  comparison: BenchmarkComparison
  jobs: LabelledJob[]
  query: ComparisonQuery
}

function SharedResults({ comparison, query }: ComparisonViewProps): ReactNode {
  // Colours are given before ranking, so that an Agent keeps its own when it overtakes another.
  const agents = rankAgents(withSeriesColors(comparison.agents))
  return (
    <>
      <Caveats comparison={comparison} />
      <Charts benchmark={comparison} query={query} />
      <Card
        title="All figures"
        note="Cost, tokens and latency are the Agent's own, in the selected execution of each Trial that it worked to the end. Verifiers and retried executions are not in them."
      >
        <ResultsTable agents={agents} />
      </Card>
    </>
  )
}

function NothingShared({ comparison }: { comparison: BenchmarkComparison }): ReactNode {
  if (comparison.left_out.length === 0) {
    return (
      <EmptyState icon={Unlink} title="No Tasks to compare yet">
        <p>The charts appear here once Tasks are planned.</p>
      </EmptyState>
    )
  }
  return (
    <EmptyState icon={Unlink} title="These Jobs have no Task in common">
      <p>
        No Task has the same pin in all of them, so one chart would set scores on different work side by side.
        Remove a Job to see the rest, or run the Agents on the same Tasks.
      </p>
    </EmptyState>
  )
}

export function ComparisonView(props: ComparisonViewProps): ReactNode {
  const { comparison } = props
  return (
    <>
      {comparison.shared_tasks > 0 ? (
        <SharedResults {...props} />
      ) : (
        <Card>
          <NothingShared comparison={comparison} />
        </Card>
      )}
      {comparison.left_out.length > 0 && <LeftOutTasks left_out={comparison.left_out} jobs={props.jobs} />}
    </>
  )
}
