import { mean } from './describe'
import { SIGNIFICANCE } from './paired'
import { toUnits } from './sign-flip'

/** How often a run of that many Tasks is to give a winner. */
const POWER = 0.8

/** The normal deviate with this chance above it, to three decimals (Abramowitz and Stegun, 26.2.23). */
function deviateAbove(chance: number): number {
  const t = Math.sqrt(-2 * Math.log(chance))
  return t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)))
}

function roundUpToTwoDigits(count: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1)
  return Math.ceil(count / step) * step
}

/**
 * Roughly how many Tasks in all would give a winner, if Tasks like these differ just as these did. Null where they do
 * not differ on average. `candidates` is how many share the baseline.
 */
export function tasksToSettle(differences: readonly number[], width: number, candidates = 1): number | null {
  const gap = Math.abs(mean(differences))
  if (toUnits(gap, width) === 0) return null
  const level = SIGNIFICANCE / candidates
  const meanSquare = mean(differences.map((difference) => difference ** 2))
  const variance = Math.max(0, meanSquare - gap ** 2)
  const margin =
    deviateAbove(level / 2) * Math.sqrt(meanSquare) + deviateAbove(1 - POWER) * Math.sqrt(variance)
  // The sum moves in steps, which the normal curve ignores.
  const step = mean(differences.filter((difference) => toUnits(difference, width) !== 0).map(Math.abs))
  const fewestWithoutALoss = Math.floor(Math.log2(2 / level)) + 1
  return roundUpToTwoDigits(
    Math.max((margin / gap) ** 2 + step / gap, fewestWithoutALoss, differences.length + 1),
  )
}
