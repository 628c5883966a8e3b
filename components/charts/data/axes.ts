import type { Resource } from '@/lib/results/compare/frontier'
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

function formatDollarTick(tick: number): string {
  return tick === 0 ? '$0' : dollarTick.format(tick)
}

const MILLISECONDS = { name: 'ms', ms: 1, from: 0 }
const TIME_UNITS = [
  { name: 'h', ms: 3_600_000, from: 10_800_000 },
  { name: 'min', ms: 60_000, from: 180_000 },
  { name: 's', ms: 1_000, from: 1_000 },
]

function timeUnitOf(ms: number): typeof MILLISECONDS {
  return TIME_UNITS.find(({ from }) => ms >= from) ?? MILLISECONDS
}

function formatTimeTick(ms: number, unit: typeof MILLISECONDS): string {
  return `${formatDecimal(ms / unit.ms)}\u00a0${unit.name}`
}

/** One unit serves the whole axis, so that its ticks are round numbers. */
function linearTimeAxis(times: readonly number[]): Axis {
  const unit = timeUnitOf(Math.max(...times))
  const { ticks } = roundAxis([0, ...times.map((ms) => ms / unit.ms)], String)
  const inMs = ticks.map((tick) => tick * unit.ms)
  return { domain: [0, Math.max(...inMs)], ticks: inMs, format: (ms) => formatTimeTick(ms, unit) }
}

const POWERS_OF_TEN = Array.from({ length: 25 }, (_, index) => Number(`1e${index - 12}`))

const SCALES: Record<
  Resource,
  { linear: (values: readonly number[]) => Axis; decades: number[]; format: Axis['format'] }
> = {
  cost: {
    linear: (dollars) => roundAxis([0, ...dollars], formatDollarTick),
    decades: POWERS_OF_TEN,
    format: formatDollarTick,
  },
  tokens: {
    linear: (tokens) => roundAxis([0, ...tokens], formatCompact, 1),
    decades: POWERS_OF_TEN,
    format: formatCompact,
  },
  latency: {
    linear: linearTimeAxis,
    decades: [1, 10, 100, 1000, 10_000, 60_000, 600_000, 3_600_000, 36_000_000],
    format: (ms) => formatTimeTick(ms, TIME_UNITS.find((unit) => ms >= unit.ms) ?? MILLISECONDS),
  },
}

const WIDEST_LINEAR_RATIO = 20

/**
 * Logarithmic where the Agents' `figures` lie so far apart that a linear axis would heap the small ones on zero.
 * `ends` is all else that must fit. A figure of 0 then stands at the axis's start, which is labelled so.
 */
export function resourceAxis(
  resource: Resource,
  figures: readonly number[],
  ends: readonly number[] = [],
): Axis {
  const { linear, decades, format } = SCALES[resource]
  const positive = figures.filter((figure) => figure > 0)
  const all = [...figures, ...ends]
  if (!(Math.max(...positive) / Math.min(...positive) > WIDEST_LINEAR_RATIO)) return linear(all)
  const least = Math.min(...all.filter((value) => value > 0)) / 2
  // With one tick, the axis would give no scale.
  const secondTick = decades.filter((tick) => tick >= least)[1] ?? 0
  const high = Math.max(Math.max(...all) * 1.5, secondTick)
  const ticks = decades.filter((tick) => tick >= least && tick <= high)
  if (positive.length === figures.length) return { domain: [least, high], ticks, format, logarithmic: true }
  const zero = least / 5
  return {
    domain: [zero, high],
    ticks: [zero, ...ticks],
    format: (tick) => format(tick === zero ? 0 : tick),
    logarithmic: true,
  }
}

/** Where a value is drawn. A logarithmic axis has no 0. */
export function placeOn({ domain: [start] }: Axis, value: number): number {
  return Math.max(value, start)
}
