export const UNKNOWN = '—'
export const SHORT_COMMIT_LENGTH = 7
const SHORT_ID_LENGTH = 12

const integerFormat = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 })
const compactFormat = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 })
const dollarFormat = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' })
const centFormat = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  maximumSignificantDigits: 2,
  roundingPriority: 'morePrecision',
})
const DECIMALS = 3
const decimalFormat = new Intl.NumberFormat('en-US', { maximumFractionDigits: DECIMALS })

/** For text, where there is no room for a tag. */
export function markSimulated(name: string, simulated: boolean | undefined): string {
  return simulated ? `${name} (simulated)` : name
}

/** The start of an id or a digest. */
export function shortenId(id: string, length = SHORT_ID_LENGTH): string {
  return id.replace('sha256:', '').slice(0, length)
}

export function formatCount(count: number | null): string {
  return count === null ? UNKNOWN : integerFormat.format(count)
}

export function formatDecimal(value: number | null): string {
  return value === null ? UNKNOWN : decimalFormat.format(value)
}

export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`
}

export type ScoreRange = readonly [low: number, high: number]
export const UNIT_RANGE: ScoreRange = [0, 1]

export function isUnitRange([low, high]: ScoreRange): boolean {
  return low === 0 && high === 1
}

/** A mean: a percentage where scores run from 0 to 1, and a plain number on any other range. */
export function formatMean(mean: number | null, range: ScoreRange = UNIT_RANGE): string {
  if (mean === null) return UNKNOWN
  if (!isUnitRange(range)) return formatDecimal(mean)
  // Rounding must not turn "nearly all" into "all", nor "a few" into "none".
  const percent = mean > 0 && mean < 1 ? Math.min(Math.max(mean * 100, 0.1), 99.9) : mean * 100
  return `${percent.toFixed(1)}%`
}

/** One Trial's or Verifier's score, in the format of its Job's means. `range` is the Job's, where that is known. */
export function formatScore(score: number | null, range: ScoreRange = UNIT_RANGE): string {
  return formatMean(score, [Math.min(range[0], score ?? 0), Math.max(range[1], score ?? 0)])
}

/** A score and the bar that it is under, in one format. The score is never rounded up to the bar. */
export function formatUnder(
  score: number,
  bar: number,
  [low, high]: ScoreRange = UNIT_RANGE,
): { score: string; bar: string } {
  const format = (value: number): string => formatMean(value, [Math.min(low, score), Math.max(high, bar)])
  const shown = format(score) === format(bar) ? score - 10 ** -DECIMALS : score
  return { score: format(Math.max(shown, Math.min(low, score))), bar: format(bar) }
}

export function formatInterval(interval: ScoreRange | null, range: ScoreRange = UNIT_RANGE): string {
  return interval === null ? UNKNOWN : interval.map((end) => formatMean(end, range)).join(' to ')
}

export function formatDollars(dollars: number): string {
  return (dollars > 0 && dollars < 0.1 ? centFormat : dollarFormat).format(dollars)
}

export function formatCompact(count: number): string {
  return compactFormat.format(count)
}

export function formatDuration(ms: number | null): string {
  if (ms === null) return UNKNOWN
  if (ms < 999.5) return ms > 0 && ms < 1 ? '<1 ms' : `${Math.round(ms)} ms`
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`
  const seconds = Math.round(ms / 1000)
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`
  return `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`
}

const TERMINAL_CODE = /\x1b\[[0-?]*[ -/]*[@-~]/g

/** Without the codes that colour a terminal's text or move its cursor. */
export function withoutTerminalCodes(text: string): string {
  return text.replace(TERMINAL_CODE, '')
}

/** Cuts text to one plain line of at most `length` characters. */
export function oneLine(text: string, length: number): string {
  const line = withoutTerminalCodes(text.slice(0, length * 8))
    .replace(/\s+/g, ' ')
    .trim()
  // Half an emoji would show as a broken character.
  return line.length > length ? `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : line
}
