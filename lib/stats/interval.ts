import { mean } from './describe'
import { toUnits } from './sign-flip'

export type Interval = [low: number, high: number]

export const Z_95 = 1.959964

/** The normal interval of the values plus made-up ones, which keep it from being too narrow for a small or unanimous sample. */
function paddedInterval(
  values: readonly number[],
  padding: readonly number[],
  [min, max]: Readonly<Interval>,
): Interval {
  const padded = [...values, ...padding]
  const centre = mean(padded)
  const variance = mean(padded.map((value) => (value - centre) ** 2))
  const margin = Z_95 * Math.sqrt(variance / padded.length)
  return [Math.max(min, centre - margin), Math.min(max, centre + margin)]
}

/** The 95% interval of a mean of Task means. For pass-or-fail Tasks it is Agresti and Coull's "plus four". */
export function scoreInterval(taskMeans: readonly number[], range: Readonly<Interval>): Interval {
  const [min, max] = range
  return paddedInterval(taskMeans, [min, min, max, max], range)
}

/**
 * The 95% interval of a mean of paired differences. `width` is that of the scores' range. The padding is the largest
 * difference, or the share of ties if that is larger, since ties say nothing of how large a difference can be.
 * For pass-or-fail Tasks this is Bonett and Price's interval.
 */
export function differenceInterval(differences: readonly number[], width: number): Interval {
  const ties = differences.filter((difference) => toUnits(difference, width) === 0).length
  const largest = differences.reduce((size, difference) => Math.max(size, Math.abs(difference)), 0)
  const padding = Math.max(largest, (ties / differences.length) * width)
  return paddedInterval(differences, [-padding, padding], [-width, width])
}

/** The smallest range that holds 0, 1 and every score. */
export function rangeOfScores(scores: Iterable<number>): Interval {
  const range: Interval = [0, 1]
  for (const score of scores) {
    range[0] = Math.min(range[0], score)
    range[1] = Math.max(range[1], score)
  }
  return range
}
