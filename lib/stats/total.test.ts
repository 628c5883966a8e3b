import { expect, test } from 'vitest'
import { estimateTotal } from './total'

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 1))

// By hand: s² = 10, so the margin is 2.776 × 50 × √(0.9 × 10 / 5) = 186.2.
test('the total and its interval', () => {
  expect(estimateTotal([2, 4, 6, 8, 10], 50)).toEqual({ value: 300, interval: near(113.8, 486.2) })
})

// Tables give t = 2.093 for 19 degrees of freedom, and s² = 20 / 19.
test('past the table of t', () => {
  const sample = Array.from({ length: 20 }, (_, index) => (index % 2 ? 4 : 6))
  expect(estimateTotal(sample, 40).interval).toEqual(near(186.42, 213.58))
})

test('the total is never under what was seen, and one value has no interval', () => {
  expect(estimateTotal([1, 9], 100).interval?.[0]).toBe(10)
  expect(estimateTotal([3], 10)).toEqual({ value: 30, interval: null })
})
