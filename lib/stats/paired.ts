import { mean } from './describe'
import { differenceInterval, type Interval } from './interval'
import { signFlipP, toUnits } from './sign-flip'

export const SIGNIFICANCE = 0.05

/** With fewer, not even a win on every Task reaches significance. */
export const MIN_SHARED_TASKS = 6

interface PairedDifference {
  delta: number
  interval: Interval
  p_value: number
  wins: number
  losses: number
  ties: number
}

type PairedVerdict = 'better' | 'worse' | 'within_noise' | 'not_enough_data'

/** 1 for a win, -1 for a loss and 0 for a tie, which a rounding error does not break. */
export function signOfDifference(difference: number, [min, max]: Readonly<Interval>): number {
  return Math.sign(toUnits(difference, max - min)) + 0
}

/** Each difference is of two Task means on `range`. There must be at least one. */
export function pairedDifference(
  differences: readonly number[],
  range: Readonly<Interval>,
): PairedDifference {
  const width = range[1] - range[0]
  const units = differences.map((difference) => toUnits(difference, width))
  return {
    delta: mean(differences),
    interval: differenceInterval(differences, width),
    p_value: signFlipP(units),
    wins: units.filter((unit) => unit > 0).length,
    losses: units.filter((unit) => unit < 0).length,
    ties: units.filter((unit) => unit === 0).length,
  }
}

/** Holm's step-down correction, in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = new Map<number, number>()
  let highest = 0
  for (const [rank, p] of pValues.toSorted((a, b) => a - b).entries()) {
    highest = Math.max(highest, Math.min(1, p * (pValues.length - rank)))
    adjusted.set(p, highest)
  }
  return pValues.map((p) => adjusted.get(p) ?? 1)
}

/** The test alone decides, by its corrected p. A winner's interval stops at 0, since the test has ruled out the other side. */
export function judgeDifference(
  tasks: number,
  { delta, interval }: Pick<PairedDifference, 'delta' | 'interval'>,
  p: number,
): { verdict: PairedVerdict; interval: Interval } {
  if (tasks < MIN_SHARED_TASKS) return { verdict: 'not_enough_data', interval }
  if (p >= SIGNIFICANCE) return { verdict: 'within_noise', interval }
  const [low, high] = interval
  return delta > 0
    ? { verdict: 'better', interval: [Math.max(0, low), high] }
    : { verdict: 'worse', interval: [low, Math.min(0, high)] }
}
