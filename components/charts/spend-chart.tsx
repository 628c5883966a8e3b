import type { ReactNode } from 'react'
import { Cost, Tokens } from '@/components/ui/amount'
import { countOf, formatCompact, formatCost, formatTokens } from '@/lib/domain/format'
import { AgentBar } from './agent-bar'
import { AgentRowsChart, type RowText } from './agent-rows-chart'
import type { ChartAgent } from './chart-agent'
import type { SpendUnit } from './spend-unit'

/** A tick is exact: rounded as a cost is, $0.125 would read $0.13. */
const dollarTick = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 10,
})

const UNITS = {
  cost: { field: 'cost_per_trial', Figure: Cost, formatTick: (tick: number) => dollarTick.format(tick) },
  tokens: { field: 'tokens_per_trial', Figure: Tokens, formatTick: formatCompact },
} as const

function caveatOf(agent: ChartAgent, unit: SpendUnit): string | undefined {
  const { value, partial, estimated } = agent[UNITS[unit].field]
  if (agent.metered_trials === 0) return undefined
  if (value === null) return 'not reported'
  const price = agent.simulated ? 'made-up prices' : estimated && 'from a price list'
  return [unit === 'cost' && price, partial && 'some unreported'].filter(Boolean).join(', ')
}

function describeSpend(agent: ChartAgent, unit: SpendUnit): RowText {
  const { field, Figure } = UNITS[unit]
  const trials = countOf(agent.metered_trials, 'Trial')
  return {
    value: <Figure amount={agent[field]} />,
    basis: trials,
    detail: caveatOf(agent, unit),
    facts: [
      [agent.simulated ? 'Made-up cost' : 'Cost', formatCost(agent.cost_per_trial)],
      ['Tokens', formatTokens(agent.tokens_per_trial)],
      ['Mean of', trials],
    ],
  }
}

export function SpendChart({ agents, unit }: { agents: readonly ChartAgent[]; unit: SpendUnit }): ReactNode {
  const { field, formatTick } = UNITS[unit]
  return (
    <AgentRowsChart
      label={`Mean ${unit} per Trial of each Agent`}
      agents={agents}
      describe={(agent) => describeSpend(agent, unit)}
      axis={{ domain: [0, 'auto'], tickFormatter: formatTick, allowDecimals: unit === 'cost' }}
    >
      <AgentBar
        value={(agent) => agent[field].value}
        look={(agent) => (agent[field].partial ? 'open' : 'solid')}
      />
    </AgentRowsChart>
  )
}
