import type { ReactNode } from 'react'
import { Scatter, type ScatterShapeProps } from 'recharts'
import {
  countOf,
  formatDecimal,
  formatInterval,
  formatMean,
  isUnitRange,
  UNIT_RANGE,
} from '@/lib/domain/format'
import { describeDenominator } from '@/lib/results/denominator'
import { AgentBar } from './agent-bar'
import { AgentRowsChart, ON_TRACK, type RowText } from './agent-rows-chart'
import type { ChartAgent } from './chart-agent'

function describeScore(agent: ChartAgent, sharedTasks: number): RowText {
  const score = formatMean(agent.score, agent.score_range)
  const interval = formatInterval(agent.interval, agent.score_range)
  const tasks = `${agent.tasks < sharedTasks ? `${agent.tasks} of ` : ''}${countOf(sharedTasks, 'Task')}`
  return {
    value: agent.score === null ? <span className="font-normal text-muted">no score</span> : score,
    basis: tasks,
    detail: agent.interval ? interval : undefined,
    facts: [
      ['Score', score],
      ['95% interval', interval],
      ['Mean of', tasks],
      ['Trials', describeDenominator(agent.outcomes)],
    ],
  }
}

function drawScore({ cx, cy, payload }: ScatterShapeProps): ReactNode {
  const agent: ChartAgent = payload
  if (agent.score === null) return null
  return (
    <circle
      className={ON_TRACK}
      cx={cx}
      cy={cy}
      r={6}
      fill={agent.color}
      stroke="var(--color-surface)"
      strokeWidth={2}
    />
  )
}

/** The axis is always the whole range, so that a small gap never looks like a large one. */
export function ScoreChart({
  agents,
  sharedTasks,
}: {
  agents: readonly ChartAgent[]
  sharedTasks: number
}): ReactNode {
  const range = agents[0]?.score_range ?? UNIT_RANGE
  const [min, max] = range
  return (
    <AgentRowsChart
      label="Score of each Agent, with its 95% interval"
      agents={agents}
      describe={(agent) => describeScore(agent, sharedTasks)}
      axis={{
        domain: [min, max],
        ticks: [0, 0.25, 0.5, 0.75, 1].map((fraction) => min + fraction * (max - min)),
        tickFormatter: (tick: number) => (isUnitRange(range) ? `${tick * 100}%` : formatDecimal(tick)),
      }}
    >
      <AgentBar value={(agent) => agent.interval} look="faint" />
      <Scatter dataKey="score" shape={drawScore} isAnimationActive={false} />
    </AgentRowsChart>
  )
}
