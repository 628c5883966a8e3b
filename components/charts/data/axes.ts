import { formatCompact, formatDecimal, isUnitRange, type ScoreRange } from '@/lib/values/format'
import type { Axis } from './marks'

/** Round ticks that cover the values, about four steps in all. */
export function roundAxis(values: readonly number[], format: Axis['format'], leastStep = 0): Axis {
  const low = Math.min(...values)
  const high = Math.max(...values) > low ? Math.max(...values) : low + 1
  const rough = Math.max((high - low) / 5, leastStep)
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough * 0.999) ?? 10)
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)]
  const tickAt = (steps: number): number => Number((steps * step).toPrecision(12))
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => tickAt(first + index))
  return { domain: [tickAt(first), tickAt(last)], ticks, format }
}

const WIDEST_LINEAR_RATIO = 30

/** Powers of ten where the values lie so far apart that a linear axis would heap the small ones on zero. */
export function spreadOut(axis: Axis, values: readonly number[]): Axis {
  const [low, high] = [Math.min(...values), Math.max(...values)]
  if (!(low > 0 && high / low > WIDEST_LINEAR_RATIO)) return axis
  const domain: Axis['domain'] = [low / 2, high * 2]
  const [first, last] = [Math.ceil(Math.log10(domain[0])), Math.floor(Math.log10(domain[1]))]
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => Number(`1e${first + index}`))
  return { ...axis, domain, ticks, logarithmic: true }
}

function scoreTick(range: ScoreRange): Axis['format'] {
  return (tick) => (isUnitRange(range) ? `${formatDecimal(tick * 100)}%` : formatDecimal(tick))
}

/** The whole range, so that a small gap never looks like a large one. */
export function wholeScoreAxis(range: ScoreRange): Axis {
  const [low, high] = range
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((fraction) => low + fraction * (high - low))
  return { domain: [low, high], ticks, format: scoreTick(range) }
}

/** Only as much of the range as the intervals need. They are drawn too, and keep a gap in proportion. */
export function fittedScoreAxis(ends: readonly number[], range: ScoreRange): Axis {
  return ends.length > 0 ? roundAxis(ends, scoreTick(range)) : wholeScoreAxis(range)
}

/** A tick is exact: rounded as a cost is, $0.125 would read $0.13. */
const dollarTick = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 10,
})

export function costAxis(dollars: readonly number[]): Axis {
  return roundAxis([0, ...dollars], (tick) => (tick === 0 ? '$0' : dollarTick.format(tick)))
}

export function tokensAxis(tokens: readonly number[]): Axis {
  return roundAxis([0, ...tokens], formatCompact, 1)
}

const MILLISECONDS = { name: 'ms', ms: 1, from: 0 }
const TIME_UNITS = [
  { name: 'h', ms: 3_600_000, from: 10_800_000 },
  { name: 'min', ms: 60_000, from: 180_000 },
  { name: 's', ms: 1_000, from: 1_000 },
]

/** One unit serves the whole axis, so that its ticks are round numbers. `place` turns milliseconds into it. */
export function timeAxis(times: readonly number[]): { axis: Axis; place: (ms: number) => number } {
  const unit = TIME_UNITS.find(({ from }) => Math.max(...times) >= from) ?? MILLISECONDS
  const place = (ms: number): number => ms / unit.ms
  return {
    axis: roundAxis([0, ...times.map(place)], (tick) => `${formatDecimal(tick)}\u00a0${unit.name}`),
    place,
  }
}
