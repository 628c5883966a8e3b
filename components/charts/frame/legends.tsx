import type { ReactNode } from 'react'
import { AgentLabel, type MarkedAgent } from '../chart-agent'
import type { LegendItem, Point } from '../data/marks'

const LEGEND = 'flex flex-wrap gap-x-4 gap-y-1 px-4 pb-3 text-xs text-muted'
const STRIPES = 'repeating-linear-gradient(135deg, transparent 0 2.5px, var(--color-surface) 2.5px 4px)'

export function PaintLegend({ items }: { items: readonly LegendItem[] }): ReactNode {
  return (
    <div role="group" aria-label="Legend" className={LEGEND}>
      {items.map(({ label, paint: { color = 'var(--color-ink)', opacity, hatched } }) => (
        <span key={label} className="flex items-center gap-1.5">
          <span
            className="h-2 w-3.5 rounded-xs"
            style={{ backgroundColor: color, backgroundImage: hatched ? STRIPES : undefined, opacity }}
          />
          {label}
        </span>
      ))}
    </div>
  )
}

export function AgentLegend({
  agents,
}: {
  agents: readonly (MarkedAgent & Pick<Point, 'qualifier'>)[]
}): ReactNode {
  return (
    <div role="group" aria-label="Legend" className={LEGEND}>
      {agents.map((agent) => (
        <span key={agent.key} className="flex max-w-full gap-1.5">
          <AgentLabel agent={agent} />
          {agent.job_label && <span className="truncate">{agent.job_label}</span>}
          {agent.qualifier && <span className="shrink-0 text-ink tabular-nums">{agent.qualifier}</span>}
        </span>
      ))}
    </div>
  )
}
