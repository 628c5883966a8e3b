import { Unlink } from 'lucide-react'
import type { ReactNode } from 'react'
import { LatencyChart } from '@/components/charts/latency-chart'
import { ScoreChart } from '@/components/charts/score-chart'
import { withSeriesColors } from '@/components/charts/series-colors'
import type { SpendUnit } from '@/components/charts/spend-unit'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import type { BenchmarkComparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import type { LabelledJob } from '@/lib/results/job-label'
import { rankAgents } from '@/lib/results/job-totals'
import { Caveats } from './caveats'
import { LeftOutTasks } from './left-out-tasks'
import { ResultsTable } from './results-table'
import { SpendCard } from './spend-card'

interface ComparisonViewProps {
  comparison: BenchmarkComparison
  jobs: LabelledJob[]
  query: ComparisonQuery
  spendUnit: SpendUnit | null
  onSpendUnit: (unit: SpendUnit) => void
}

function SharedResults({ comparison, spendUnit, onSpendUnit }: ComparisonViewProps): ReactNode {
  // Colours are given before ranking, so that an Agent keeps its own when it overtakes another.
  const agents = rankAgents(withSeriesColors(comparison.agents))
  return (
    <>
      <Caveats comparison={comparison} />
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-3">
        <Card title="Score" note="Mean over Tasks, within its 95% interval">
          <ScoreChart agents={agents} sharedTasks={comparison.shared_tasks} />
        </Card>
        <SpendCard agents={agents} chosen={spendUnit} onChoose={onSpendUnit} />
        <Card title="Latency" note="Time per Trial: solid to p50, faint to p95">
          <LatencyChart agents={agents} />
        </Card>
      </div>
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
