import type { ReactNode } from 'react'
import { Bar, type BarShapeProps, Rectangle } from 'recharts'
import { MARK_SIZE, ON_TRACK } from './agent-rows-chart'
import type { ChartAgent } from './chart-agent'

type BarLook = 'solid' | 'faint' | 'open'

const LOOKS = {
  solid: {},
  faint: { fillOpacity: 0.35 },
  open: { fillOpacity: 0.15, strokeWidth: 1, strokeDasharray: '3 2' },
}

interface AgentBarProps {
  /** A length from zero, or a span. Null draws nothing. */
  value: (agent: ChartAgent) => number | readonly [number, number] | null
  look: BarLook | ((agent: ChartAgent) => BarLook)
}

/** A bar in each Agent's colour, on its row's track. */
export function AgentBar({ value, look }: AgentBarProps): ReactNode {
  function draw({ x, y, width, height, payload }: BarShapeProps): ReactNode {
    const agent: ChartAgent = payload
    const paint = { strokeWidth: 0, ...LOOKS[typeof look === 'string' ? look : look(agent)] }
    return (
      <Rectangle
        {...{ x, y, width, height }}
        {...paint}
        className={ON_TRACK}
        radius={MARK_SIZE / 2}
        fill={agent.color}
        stroke={agent.color}
      />
    )
  }
  return <Bar dataKey={value} shape={draw} barSize={MARK_SIZE} isAnimationActive={false} />
}
