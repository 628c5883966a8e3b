'use client'

import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import type { BenchmarkComparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import { rankAgents } from '@/lib/results/job-totals'
import { LatencyChart } from './latency-chart'
import { ScoreChart } from './score-chart'
import { withSeriesColors } from './series-colors'
import { SpendCard } from './spend-card'
import { SPEND_UNITS } from './spend-unit'

export function Charts({ benchmark }: { benchmark: BenchmarkComparison; query: ComparisonQuery }): ReactNode {
  const [spend, setSpend] = useQueryState('spend', parseAsStringLiteral(SPEND_UNITS))
  const agents = rankAgents(withSeriesColors(benchmark.agents))
  return (
    <div className="grid grid-cols-1 gap-4 lg:grid-cols-3">
      <Card title="Score" note="Mean over Tasks, within its 95% interval">
        <ScoreChart agents={agents} sharedTasks={benchmark.shared_tasks} />
      </Card>
      <SpendCard agents={agents} chosen={spend} onChoose={(unit) => void setSpend(unit)} />
      <Card title="Latency" note="Time per Trial: solid to p50, faint to p95">
        <LatencyChart agents={agents} />
      </Card>
    </div>
  )
}
