import type { ReactNode } from 'react'
import { countOf, formatDecimal, formatDuration } from '@/lib/domain/format'
import { AgentBar } from './agent-bar'
import { AgentRowsChart, type RowText } from './agent-rows-chart'
import type { ChartAgent } from './chart-agent'

const MILLISECONDS = { name: 'ms', ms: 1, from: 0 }
/** Largest first. One unit serves the whole axis, so that its ticks are round numbers. */
const TIME_UNITS = [
  { name: 'h', ms: 3_600_000, from: 10_800_000 },
  { name: 'min', ms: 60_000, from: 180_000 },
  { name: 's', ms: 1_000, from: 1_000 },
]

function describeLatency({ latency }: ChartAgent): RowText {
  if (!latency) {
    const value = <span className="font-normal text-muted">unknown</span>
    return { value, basis: 'No timed Trials', facts: [['Latency', 'unknown']] }
  }
  const trials = countOf(latency.trials, 'Trial')
  return {
    value: (
      <>
        <span className="text-xs font-normal text-muted">p50</span> {formatDuration(latency.p50_ms)}
      </>
    ),
    basis: latency.is_total ? `${trials}, with setup and scoring` : trials,
    detail: `p95 ${formatDuration(latency.p95_ms)}`,
    facts: [
      ['p50', formatDuration(latency.p50_ms)],
      ['p95', formatDuration(latency.p95_ms)],
      ['Mean', formatDuration(latency.mean_ms)],
      ['Of', trials],
    ],
  }
}

export function LatencyChart({ agents }: { agents: readonly ChartAgent[] }): ReactNode {
  const longest = Math.max(...agents.map(({ latency }) => latency?.p95_ms ?? 0))
  const unit = TIME_UNITS.find(({ from }) => longest >= from) ?? MILLISECONDS
  return (
    <AgentRowsChart
      label="Latency of each Agent at p50 and p95"
      agents={agents}
      describe={describeLatency}
      axis={{
        domain: [0, 'auto'],
        tickFormatter: (tick: number) => `${formatDecimal(tick)}\u00a0${unit.name}`,
      }}
    >
      <AgentBar value={({ latency }) => latency && latency.p95_ms / unit.ms} look="faint" />
      <AgentBar value={({ latency }) => latency && latency.p50_ms / unit.ms} look="solid" />
    </AgentRowsChart>
  )
}
