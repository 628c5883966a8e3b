/** Sums in sorted order, so that the order of the Trials never moves a digit. */
export function mean(values: readonly number[]): number {
  return (
    Float64Array.from(values)
      .sort()
      .reduce((sum, value) => sum + value, 0) / values.length
  )
}

/** Interpolates linearly between the two nearest ranks. `sorted` must be ascending and not empty. */
export function quantile(sorted: readonly number[], fraction: number): number {
  const position = fraction * (sorted.length - 1)
  const below = sorted[Math.floor(position)] ?? NaN
  const above = sorted[Math.ceil(position)] ?? NaN
  return below + (above - below) * (position % 1)
}
