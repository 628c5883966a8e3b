import type { ReactNode } from 'react'
import type { AgentResult } from '@/lib/results/schemas/result'
import { placeOn } from '../../charts/data/axes'
import type { Axis } from '../../charts/data/marks'

const DOT = 'absolute top-1/2 size-2.5 -translate-1/2 rounded-full ring-1 ring-surface'

interface BarProps {
  /** Null draws no bar, since unknown is not 0. */
  value: number | null
  /** Where a pale continuation ends. */
  tail?: number
  max: number
  color: string
}

/** From 0. Its figure always stands beside it. */
export function Bar({ value, tail, max, color }: BarProps): ReactNode {
  const upTo = (end: number): { width: string; background: string } => ({
    width: end > 0 ? `max(2px, ${(end / max) * 100}%)` : '0',
    background: color,
  })
  return (
    <span aria-hidden className="relative block h-2.5 min-w-14">
      {tail !== undefined && (
        <span className="absolute inset-y-0 rounded-r-xs opacity-25" style={upTo(tail)} />
      )}
      {value !== null && <span className="absolute inset-y-0 rounded-r-xs" style={upTo(value)} />}
    </span>
  )
}

/** A bar or, on a logarithmic axis, where a length would mean nothing, a dot among a tick for each power of ten. */
export function OnAxis({ axis, ...bar }: Omit<BarProps, 'max'> & { axis: Axis }): ReactNode {
  const [low, high] = axis.domain
  if (!axis.logarithmic) return <Bar {...bar} max={high} />
  const { value, tail, color: background } = bar
  const at = (figure: number): number => (Math.log(placeOn(axis, figure) / low) / Math.log(high / low)) * 100
  return (
    <span aria-hidden className="relative block h-2.5 min-w-20 rounded-xs bg-sunken">
      {axis.ticks.map((tick) => (
        <span
          key={tick}
          className="absolute inset-y-0 w-px bg-line-strong"
          style={{ left: `${at(tick)}%` }}
        />
      ))}
      {value !== null && (
        <>
          <span
            className="absolute inset-y-0 opacity-35"
            style={{ left: `${at(value)}%`, right: `${100 - at(tail ?? value)}%`, background }}
          />
          <span className={DOT} style={{ left: `${at(value)}%`, background }} />
        </>
      )}
    </span>
  )
}

/** The score as a dot within its 95% interval, on the whole range. */
export function ScoreBar({ result, color }: { result: AgentResult; color: string }): ReactNode {
  const {
    score,
    interval,
    score_range: [min, max],
  } = result
  const at = (value: number): number => ((value - min) / (max - min)) * 100
  return (
    <span aria-hidden className="relative block h-2.5 min-w-24 grow rounded-xs bg-sunken">
      {score !== null && interval && (
        <>
          <span
            className="absolute inset-y-0 rounded-xs opacity-35"
            style={{ left: `${at(interval[0])}%`, right: `${100 - at(interval[1])}%`, background: color }}
          />
          <span className={DOT} style={{ left: `${at(score)}%`, background: color }} />
        </>
      )}
    </span>
  )
}
