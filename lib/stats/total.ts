import { mean } from './describe'
import type { Interval } from './interval'

/** Student's t at 97.5%, for 1 to 10 degrees of freedom. */
const T_95 = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228]

/** Past the table, the first terms of the Cornish-Fisher expansion are right to two decimals. */
function tQuantile(freedom: number): number {
  return T_95[freedom - 1] ?? 1.96 + 2.372 / freedom + 2.823 / freedom ** 2
}

/**
 * A population's total from a simple random sample of its values, none negative, with a 95% interval that allows for
 * the share that was sampled (Cochran, Sampling Techniques, chapter 2). One value gives no interval.
 */
export function estimateTotal(
  sample: readonly number[],
  population: number,
): { value: number; interval: Interval | null } {
  const size = sample.length
  const centre = mean(sample)
  const value = centre * population
  if (size < 2) return { value, interval: null }
  const variance = (mean(sample.map((each) => (each - centre) ** 2)) * size) / (size - 1)
  const margin = tQuantile(size - 1) * population * Math.sqrt(((1 - size / population) * variance) / size)
  return { value, interval: [Math.max(centre * size, value - margin), value + margin] }
}
