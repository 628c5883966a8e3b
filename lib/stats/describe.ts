/** Sums in sorted order, so that the order of the Trials never moves a digit. */
export function mean(values: readonly number[] | Float64Array): number {
  // Two values add up the same either way, and most Tasks have no more attempts than that.
  const ordered = values.length > 2 ? new Float64Array(values).sort() : values
  let sum = 0
  for (const value of ordered) sum += value
  return sum / values.length
}

/** Interpolates linearly between the two nearest ranks. `sorted` must be ascending and not empty. */
export function quantile(sorted: ArrayLike<number>, fraction: number): number {
  const position = fraction * (sorted.length - 1)
  const below = sorted[Math.floor(position)] ?? NaN
  const above = sorted[Math.ceil(position)] ?? NaN
  return below + (above - below) * (position % 1)
}
