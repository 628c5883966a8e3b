'use client'

import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import type { BenchmarkComparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import { rankAgents } from '@/lib/results/ranking'
import { LatencyCard, SpendCard, TradeOffCard } from './cards/resource-cards'
import { EndingCards, PassCards } from './cards/reliability-cards'
import { DifferenceCard, HistoryCard, ScoreCard } from './cards/score-cards'
import { hasHistory } from './data/history'
import { hasOnlyTokens, SPEND_UNITS } from './data/spend'
import { Switch } from './frame/switch'
import { withSeriesColors } from './series-colors'

function Group({
  title,
  action,
  children,
}: {
  title: string
  action?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-y-4">
      <div className="-mb-2 flex h-7 items-center justify-between">
        <h2 className="font-medium text-muted">{title}</h2>
        {action}
      </div>
      {children}
    </div>
  )
}

function Cards({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">{children}</div>
}

interface ChartsProps {
  benchmark: BenchmarkComparison
  query: ComparisonQuery
  /** The Agents of every Benchmark in the comparison, so that each has one colour on all of them. */
  among: readonly { name: string }[]
}

export function Charts({ benchmark, query, among }: ChartsProps): ReactNode {
  const [chosenUnit, setUnit] = useQueryState('spend', parseAsStringLiteral(SPEND_UNITS))
  // Colours are given before ranking, so that an Agent keeps its own when it overtakes another.
  const agents = rankAgents(withSeriesColors(benchmark.agents, among))
  const source = { agents, query, leavesTasksOut: benchmark.left_out.length > 0 }
  const unit = chosenUnit ?? (hasOnlyTokens(agents) ? 'tokens' : 'cost')
  return (
    <div className="grid grid-cols-1 gap-5">
      <Group title="How well">
        <Cards>
          <ScoreCard source={source} sharedTasks={benchmark.shared_tasks} />
          <DifferenceCard source={source} pairs={benchmark.pairs} />
        </Cards>
        {hasHistory(source) && <HistoryCard source={source} />}
      </Group>
      <Group
        title="At what cost and speed"
        action={
          <Switch label="Unit" options={SPEND_UNITS} value={unit} onChange={(next) => void setUnit(next)} />
        }
      >
        {agents.length > 1 && (
          <Cards>
            <TradeOffCard source={source} resource={unit} />
            <TradeOffCard source={source} resource="latency" />
          </Cards>
        )}
        <Cards>
          <SpendCard source={source} unit={unit} />
          <LatencyCard source={source} />
        </Cards>
      </Group>
      <Group title="How reliably">
        <Cards>
          <EndingCards source={source} />
        </Cards>
        <Cards>
          <PassCards source={source} />
        </Cards>
      </Group>
    </div>
  )
}
