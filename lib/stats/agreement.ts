import { mean } from './describe'

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

/**
 * Cohen (1960), "A coefficient of agreement for nominal scales". `table[i][j]` counts the items that one rater put
 * in class i and the other in class j. Null where every rating is the same.
 */
export function cohenKappa(table: readonly (readonly number[])[]): number | null {
  const items = sum(table.flat())
  const agreed = sum(table.map((row, index) => row[index] ?? 0))
  const byChance = sum(table.map((row, index) => sum(row) * sum(table.map((other) => other[index] ?? 0))))
  return byChance === items ** 2 ? null : (items * agreed - byChance) / (items ** 2 - byChance)
}

function sampleVariance(values: readonly number[]): number {
  const centre = mean(values)
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1)
}

/**
 * Krippendorff (2011), "Computing Krippendorff's alpha-reliability", with the interval metric, under which the mean
 * squared difference between two ratings is twice their variance. Each item lists its ratings; one that was rated
 * once drops out. Null where every rating is the same.
 */
export function krippendorffAlpha(items: readonly (readonly number[])[]): number | null {
  const paired = items.filter((ratings) => ratings.length > 1)
  const all = paired.flat()
  if (new Set(all).size < 2) return null
  const withinItems = sum(paired.map((ratings) => ratings.length * sampleVariance(ratings))) / all.length
  return 1 - withinItems / sampleVariance(all)
}
