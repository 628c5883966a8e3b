import type { ReactNode } from 'react'
import { labelAgent } from '@/lib/results/compare/sentence'
import type { Resource } from '@/lib/results/compare/frontier'
import type { ChartAgent } from '../chart-agent'
import type { ChartSource } from '../data/chart-source'
import { latencyRows, TOTAL_TIME } from '../data/latency'
import type { RowsData } from '../data/marks'
import { hasOnlyTokens, spendRows, type SpendUnit } from '../data/spend'
import { tradeOff } from '../data/trade-off'
import { ChartCard } from '../frame/chart-card'
import { PointsChart } from '../frame/points-chart'
import { RowsChart } from '../frame/rows-chart'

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
  if (points.every(({ x }) => x === 0)) return null
  return (
    <ChartCard
      id={resource === 'latency' ? 'score-latency' : 'score-spend'}
      title={title}
      note="Up and left is better. Bars are 95% intervals"
      entries={data.entries}
      caveats={[
        points.some(({ ringed }) => ringed) && 'Ringed: no other Agent is better on both.',
        points.some(({ bound }) => bound === 'lower') && 'Hollow: a lower bound, so not ranked.',
        points.some(({ bound }) => bound === 'upper') && 'Hollow: a total time, so not ranked.',
        source.agents.some(({ tasks_lacking }) => tasks_lacking > 0) &&
          'Hollow: scored on fewer Tasks, so not ranked.',
        ...caveatsOn(source.agents, resource),
        undrawn.length > 0 && `Unknown, so not drawn: ${undrawn.map(labelAgent).join(', ')}.`,
      ]}
    >
      <PointsChart label={title} data={data} />
    </ChartCard>
  )
}

function describeRows(figure: string, { axis }: RowsData, hasRatios: boolean | undefined): string {
  const ratios = hasRatios ? ', with its ratio to the baseline (95% interval)' : ' per Trial'
  return `${figure}${ratios}${axis.logarithmic ? '. Log scale' : ''}`
}

export function SpendCard({ source, unit }: { source: ChartSource; unit: SpendUnit }): ReactNode {
  const data = spendRows(source, unit)
  if (data.rows.every(({ spans, point }) => spans.length === 0 && !point)) return null
  return (
    <ChartCard
      id="spend"
      title={unit === 'cost' ? 'Cost per Trial' : 'Tokens per Trial'}
      note={describeRows(
        'Mean',
        data,
        unit === 'cost' && source.pairs?.some(({ cost_ratio }) => cost_ratio !== null),
      )}
      entries={data.rows}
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
  if (data.rows.every(({ value }) => value === null)) return null
  return (
    <ChartCard
      id="latency"
      title="Latency"
      note={describeRows(
        'Median',
        data,
        source.pairs?.some(({ latency_ratio }) => latency_ratio !== null),
      )}
      entries={data.rows}
      caveats={caveatsOn(source.agents, 'latency')}
    >
      <RowsChart label="Spread of each Agent’s latency" data={data} />
    </ChartCard>
  )
}
