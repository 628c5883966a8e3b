import { type ComponentProps, Fragment, type ReactNode } from 'react'
import type { XAxis } from 'recharts'
import { SimulatedTag } from '@/components/ui/tag'
import type { Axis, Entry } from '../data/marks'

export const AXIS_TEXT = { fill: 'var(--color-muted)', fontSize: 11 }

type AxisProps = Pick<
  ComponentProps<typeof XAxis>,
  'type' | 'domain' | 'ticks' | 'tickFormatter' | 'scale' | 'axisLine' | 'tickLine' | 'allowDataOverflow'
>

export function axisProps({ domain, ticks, format, logarithmic }: Axis): AxisProps {
  const scale = logarithmic ? 'log' : 'linear'
  return { type: 'number', domain, ticks, tickFormatter: format, scale, axisLine: false, tickLine: false }
}

export const TOOLTIP = {
  cursor: false,
  isAnimationActive: false,
  filterNull: false,
  wrapperStyle: { zIndex: 10 },
}

export function EntryTooltip({ entry: { agent, facts } }: { entry: Entry }): ReactNode {
  return (
    <div
      role="tooltip"
      className="w-max max-w-72 min-w-56 rounded-lg border bg-surface px-3 py-2 text-xs shadow-lg"
    >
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
