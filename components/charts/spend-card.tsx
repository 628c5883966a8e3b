import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { ChartAgent } from '@/components/charts/chart-agent'
import { SpendChart } from '@/components/charts/spend-chart'
import { SPEND_UNITS, type SpendUnit } from '@/components/charts/spend-unit'
import { Card } from '@/components/ui/card'

const LABELS: Record<SpendUnit, string> = { cost: 'Cost', tokens: 'Tokens' }

interface SpendCardProps {
  agents: readonly ChartAgent[]
  /** Null until the reader chooses. */
  chosen: SpendUnit | null
  onChoose: (unit: SpendUnit) => void
}

export function SpendCard({ agents, chosen, onChoose }: SpendCardProps): ReactNode {
  // An Agent that calls no model costs 0, which is nothing to draw beside unknowns.
  const onlyTokens =
    !agents.some((agent) => agent.cost_per_trial.value) &&
    agents.some((agent) => agent.tokens_per_trial.value)
  const unit = chosen ?? (onlyTokens ? 'tokens' : 'cost')
  const tokensNote = onlyTokens ? 'No cost to show, so mean tokens' : 'Mean, input and output'
  return (
    <Card
      title={`${LABELS[unit]} per Trial`}
      note={unit === 'cost' ? 'Mean, in US dollars' : tokensNote}
      actions={
        <div role="group" aria-label="Unit" className="flex rounded-md bg-sunken p-0.5 text-xs font-medium">
          {SPEND_UNITS.map((option) => (
            <button
              key={option}
              type="button"
              aria-pressed={option === unit}
              onClick={() => onChoose(option)}
              className={clsx(
                'h-6 rounded px-2',
                option === unit ? 'bg-surface ring-1 ring-line' : 'text-muted hover:text-ink',
              )}
            >
              {LABELS[option]}
            </button>
          ))}
        </div>
      }
    >
      <SpendChart agents={agents} unit={unit} />
    </Card>
  )
}
