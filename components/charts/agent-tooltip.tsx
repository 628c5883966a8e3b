import { Fragment, type ReactNode } from 'react'
import { SimulatedTag } from '@/components/ui/tag'
import type { ChartAgent } from './chart-agent'

export type TooltipFact = [label: string, value: string]

export function AgentTooltip({ agent, facts }: { agent: ChartAgent; facts: TooltipFact[] }): ReactNode {
  return (
    <div role="tooltip" className="w-64 rounded-lg border bg-surface px-3 py-2 text-xs shadow-lg">
      <p className="text-sm font-medium wrap-anywhere">
        {agent.name} {agent.simulated && <SimulatedTag />}
      </p>
      {agent.job_label && <p className="wrap-anywhere text-muted">{agent.job_label}</p>}
      <dl className="mt-1.5 grid grid-cols-[auto_1fr] gap-x-4 gap-y-0.5">
        {facts.map(([label, value]) => (
          <Fragment key={label}>
            <dt className="text-muted">{label}</dt>
            <dd className="text-right tabular-nums">{value}</dd>
          </Fragment>
        ))}
      </dl>
    </div>
  )
}
