import type { ReactNode } from 'react'
import { labelAgent } from '@/lib/results/compare/sentence'
import type { Resource } from '@/lib/results/compare/frontier'
import type { ChartAgent } from '../chart-agent'
import type { ChartSource } from '../data/chart-source'
import { latencyRows, TOTAL_TIME } from '../data/latency'
import { hasOnlyTokens, spendRows, type SpendUnit } from '../data/spend'
import { tradeOff } from '../data/trade-off'
import { ChartCard } from '../frame/chart-card'
import { PointsChart } from '../frame/points-chart'
import { RowsChart } from '../frame/rows-chart'

const ABSENCES: Record<Resource, string> = {
  cost: 'No cost was reported, and none could be estimated.',
  tokens: 'No token counts were reported.',
  latency: 'No Trial was timed.',
}

function caveatsOn(agents: readonly ChartAgent[], resource: Resource): (string | false)[] {
  if (resource === 'tokens')
    return [hasOnlyTokens(agents) && 'There is no cost to show, so these are tokens.']
  if (resource === 'latency') {
    const timed = agents.filter(({ latency }) => latency)
    const totals = timed.filter(({ latency }) => latency?.is_total)
    const whose = totals.length === timed.length ? '' : ` for ${totals.map(labelAgent).join(', ')}`
    return [totals.length > 0 && `Only total time was recorded${whose}, ${TOTAL_TIME}.`]
  }
  return [
    agents.some(({ simulated }) => simulated) && 'Simulated models have made-up prices.',
    agents.some(({ cost_per_trial, simulated }) => cost_per_trial.estimated && !simulated) &&
      '“est.” is from a price list.',
  ]
}

export function TradeOffCard({ source, resource }: { source: ChartSource; resource: Resource }): ReactNode {
  const data = tradeOff(source, resource)
  const { points, undrawn } = data
  const title = `Score against ${resource}`
  const hasScores = source.agents.some(({ score }) => score !== null)
  return (
    <ChartCard
      id={resource === 'latency' ? 'score-latency' : 'score-spend'}
      title={title}
      note="Up and to the left is better; bars are 95% intervals"
      entries={data.entries}
      absence={points.length === 0 && (hasScores ? ABSENCES[resource] : 'No Agent has a score yet.')}
      caveats={[
        points.some(({ ringed }) => ringed) &&
          'Ringed Agents are on the Pareto frontier: no other beats them on both.',
        points.some(({ bound }) => bound === 'lower') && 'A hollow mark is a lower bound, and is not ranked.',
        points.some(({ bound }) => bound === 'upper') && 'A hollow mark is a total time, and is not ranked.',
        points.some(({ agent }) => agent.tasks_lacking > 0) &&
          'An Agent with a score on only some of the Tasks is hollow, and is not ranked.',
        ...caveatsOn(source.agents, resource),
        undrawn.length > 0 && `Unknown, so not drawn: ${undrawn.map(labelAgent).join(', ')}.`,
      ]}
    >
      <PointsChart label={title} data={data} />
    </ChartCard>
  )
}

export function SpendCard({ source, unit }: { source: ChartSource; unit: SpendUnit }): ReactNode {
  const data = spendRows(source, unit)
  return (
    <ChartCard
      id="spend"
      title={unit === 'cost' ? 'Cost per Trial' : 'Tokens per Trial'}
      note={`Mean${unit === 'cost' ? ' in US dollars' : ''} over the Trials that the Agent worked to the end`}
      entries={data.rows}
      absence={data.rows.every(({ value }) => value === null) && ABSENCES[unit]}
      caveats={[
        data.hasOtherSpend && 'The figure is the Agent’s own. Other spend is drawn after it, per Trial too.',
        data.rows.some(({ atLeast }) => atLeast !== undefined) && 'An arrow marks a lower bound.',
        ...caveatsOn(source.agents, unit),
      ]}
    >
      <RowsChart label={`Mean ${unit} per Trial of each Agent`} data={data} />
    </ChartCard>
  )
}

export function LatencyCard({ source }: { source: ChartSource }): ReactNode {
  const data = latencyRows(source)
  return (
    <ChartCard
      id="latency"
      title="Latency"
      note="Time per Trial, from the fastest to p95, with a mark at p50"
      entries={data.rows}
      absence={data.rows.every(({ value }) => value === null) && ABSENCES.latency}
      caveats={caveatsOn(source.agents, 'latency')}
    >
      <RowsChart label="Spread of each Agent’s latency" data={data} />
    </ChartCard>
  )
}
