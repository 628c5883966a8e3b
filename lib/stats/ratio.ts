import { mean, quantile } from './describe'
import { type Interval, Z_95 } from './interval'
import { MIN_SHARED_TASKS } from './paired'

/** One Agent's values, such as each Trial's cost, Task by Task. Two sides list the same Tasks in the same order. */
export type ValuesByTask = readonly (readonly number[])[]

/** A figure, with how far each Task pulls its logarithm. */
interface Estimate {
  value: number
  pulls: number[]
  /** The least by which one Task can move it. */
  step: number
}

function sum(values: readonly number[]): number {
  return values.length > 0 ? mean(values) * values.length : 0
}

/** The jackknife: a Task's pull is how far the mean moves without it. */
function estimateMean(tasks: ValuesByTask): Estimate {
  const all = tasks.flat()
  const total = sum(all)
  const value = total / all.length
  const without = (own: readonly number[]): number => (total - sum(own)) / (all.length - own.length)
  return { value, pulls: tasks.map((own) => Math.log(value / without(own))), step: 0 }
}

/** Woodruff's method: a Task moves the share of values under the median, and the values around it say how far that is. */
function estimateMedian(tasks: ValuesByTask): Estimate {
  const sorted = new Float64Array(tasks.flat()).sort()
  const value = quantile(sorted, 0.5)
  const reach = Z_95 / 2 / Math.sqrt(tasks.length)
  const slope = Math.log(quantile(sorted, 0.5 + reach) / quantile(sorted, 0.5 - reach)) / (2 * reach)
  const step = slope / sorted.length
  const pulls = tasks.map((own) => (step * sum(own.map((each) => Math.sign(each - value)))) / 2)
  return { value, pulls, step }
}

const ESTIMATES = { mean: estimateMean, median: estimateMedian }

/**
 * The 95% interval of the ratio of two Agents' means or medians, paired by Task. It is the normal interval of the
 * ratio's logarithm, padded like a difference's with the largest pull in each direction.
 * Null with too few Tasks, or where a figure is 0.
 */
export function ratioInterval(
  figure: keyof typeof ESTIMATES,
  candidate: ValuesByTask,
  baseline: ValuesByTask,
): Interval | null {
  const paired = candidate.filter((own, task) => own.length > 0 && baseline[task]?.length)
  if (paired.length < MIN_SHARED_TASKS) return null
  const [ours, theirs] = [ESTIMATES[figure](candidate), ESTIMATES[figure](baseline)]
  const pulls = ours.pulls.map((pull, task) => pull - (theirs.pulls[task] ?? 0))
  const padding = pulls.reduce((size, pull) => Math.max(size, Math.abs(pull)), (ours.step + theirs.step) / 2)
  const margin = Z_95 * Math.sqrt(sum([...pulls, -padding, padding].map((pull) => pull ** 2)))
  const ratio = ours.value / theirs.value
  const interval: Interval = [ratio * Math.exp(-margin), ratio * Math.exp(margin)]
  return interval.every((end) => end > 0 && Number.isFinite(end)) ? interval : null
}
