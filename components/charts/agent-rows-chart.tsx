import type { ComponentProps, CSSProperties, ReactNode } from 'react'
import { ComposedChart, Tooltip, XAxis, YAxis } from 'recharts'
import { AgentTooltip, type TooltipFact } from './agent-tooltip'
import { agentKey, AgentLabel, type ChartAgent } from './chart-agent'

export const MARK_SIZE = 8
/** Recharts centres a mark in its row. This class moves it down to the row's track. */
export const ON_TRACK = 'translate-y-(--mark-shift)'

const LINE_HEIGHT = 18
const GAP_BELOW_MARK = 14
const AXIS_HEIGHT = 22

export interface RowText {
  value: ReactNode
  /** What the value rests on. */
  basis: string
  detail?: string
  facts: TooltipFact[]
}

interface AgentRowsChartProps {
  label: string
  agents: readonly ChartAgent[]
  describe: (agent: ChartAgent) => RowText
  axis: Pick<ComponentProps<typeof XAxis>, 'domain' | 'ticks' | 'tickFormatter' | 'allowDecimals'>
  /** The Recharts marks. */
  children: ReactNode
}

function RowLabel({ agent, text }: { agent: ChartAgent; text: RowText }): ReactNode {
  return (
    <div style={{ lineHeight: `${LINE_HEIGHT}px` }}>
      <div className="flex justify-between gap-3" style={{ height: LINE_HEIGHT }}>
        <AgentLabel agent={agent} />
        <span className="figure font-semibold">{text.value}</span>
      </div>
      {agent.job_label && <p className="truncate pl-4 text-xs/[inherit] text-muted">{agent.job_label}</p>}
      <div className="flex justify-between gap-3 pl-4 text-xs/[inherit] text-muted">
        <span className="truncate tabular-nums">{text.basis}</span>
        <span className="figure">{text.detail}</span>
      </div>
    </div>
  )
}

/**
 * A row for each Agent, on one axis. Labels are HTML above each mark and not SVG beside it, so that
 * they come with the first paint and leave the marks the whole width, even on a phone.
 */
export function AgentRowsChart({ label, agents, describe, axis, children }: AgentRowsChartProps): ReactNode {
  const lines = agents.some((agent) => agent.job_label) ? 3 : 2
  const markTop = lines * LINE_HEIGHT + 4
  const rowHeight = markTop + MARK_SIZE + GAP_BELOW_MARK
  const markShift = `${markTop + MARK_SIZE / 2 - rowHeight / 2}px`
  const height = agents.length * rowHeight + AXIS_HEIGHT

  function tooltipOf(key: unknown): ReactNode {
    const agent = agents.find((candidate) => agentKey(candidate) === key)
    return agent && <AgentTooltip agent={agent} facts={describe(agent).facts} />
  }

  return (
    <div
      className="relative mx-4 mt-3.5 mb-1.5"
      style={{ height, '--mark-shift': markShift } as CSSProperties}
    >
      <ul>
        {agents.map((agent) => (
          <li key={agentKey(agent)} className="relative" style={{ height: rowHeight }}>
            <RowLabel agent={agent} text={describe(agent)} />
            <div
              className="absolute inset-x-0 rounded-full bg-sunken"
              style={{ top: markTop, height: MARK_SIZE }}
            />
          </li>
        ))}
      </ul>
      <div className="absolute inset-0 [&_:focus:not(:focus-visible)]:outline-none [&_svg]:overflow-visible">
        <ComposedChart
          responsive
          width="100%"
          height={height}
          layout="vertical"
          aria-label={label}
          data={agents}
          barGap={-MARK_SIZE}
          margin={{ top: 0, right: 0, bottom: 0, left: 0 }}
        >
          <YAxis type="category" dataKey={agentKey} hide />
          <XAxis
            type="number"
            height={AXIS_HEIGHT}
            axisLine={false}
            tickLine={false}
            tickSize={0}
            tickMargin={2}
            interval="preserveStartEnd"
            niceTicks="snap125"
            tick={{ fill: 'var(--color-muted)', fontSize: 11 }}
            {...axis}
          />
          <Tooltip
            cursor={false}
            filterNull={false}
            isAnimationActive={false}
            wrapperStyle={{ zIndex: 10 }}
            content={({ active, label: key }) => active && tooltipOf(key)}
          />
          {children}
        </ComposedChart>
      </div>
    </div>
  )
}
