import { expect, it } from 'vitest'
import { formatDollars, formatDuration, formatMean, formatScore, formatUnder, oneLine } from './format'

it.each([
  [0, '0.0%'],
  [0.0001, '0.1%'],
  [8 / 9, '88.9%'],
  [0.9999, '99.9%'],
  [1, '100.0%'],
])('shows a mean of %s as %s', (mean, text) => {
  expect(formatMean(mean)).toBe(text)
})

it.each([
  [0.7996, 0.8, '79.9%', '80.0%'],
  [0.99999, 1, '99.9%', '100.0%'],
  [2 / 3, 0.6667, '66.6%', '66.7%'],
  [2 / 3, 0.8, '66.7%', '80.0%'],
  [1, 3, '1', '3'],
])('shows %s under a bar of %s as %s', (value, limit, score, bar) => {
  expect(formatUnder(value, limit)).toEqual({ score, bar })
})

it("shows one score as its Job's means are", () => {
  expect([formatScore(0.96), formatScore(1, [0, 5]), formatScore(4)]).toEqual(['96.0%', '1', '4'])
})

it('shows a mean on another range as a plain number', () => {
  expect(formatMean(0.5, [0, 10])).toBe('0.5')
})

it.each([
  [0, '$0.00'],
  [0.00001234, '$0.000012'],
  [0.02, '$0.02'],
  [0.0239, '$0.024'],
  [1234.5, '$1,234.50'],
])('never rounds a cost of %s to nothing', (dollars, text) => {
  expect(formatDollars(dollars)).toBe(text)
})

it.each([
  [0.2, '<1 ms'],
  [999.7, '1.0 s'],
  [59_990, '1 min 0 s'],
  [3_720_000, '1 h 2 min'],
])('shows %s ms as %s', (ms, text) => {
  expect(formatDuration(ms)).toBe(text)
})

it('never cuts a line in the middle of an emoji', () => {
  expect([3, 4].map((length) => oneLine('a😀😀😀', length))).toEqual(['a…', 'a😀…'])
})
