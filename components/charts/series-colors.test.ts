import { expect, it } from 'vitest'
import { withSeriesColors } from './series-colors'

const colorsOf = (names: string[]) =>
  withSeriesColors(names.map((name) => ({ name }))).map(({ color }) => color)

it('keeps the colour of an Agent in other company', () => {
  expect(colorsOf(['a', 'b', 'c'])[2]).toBe(colorsOf(['c', 'd'])[0])
})

it('repeats no colour until all eight are in use, even for one name', () => {
  const colors = colorsOf(Array(12).fill('agent'))
  expect(new Set(colors.slice(0, 8)).size).toBe(8)
  expect(colors.slice(8)).toEqual(colors.slice(0, 4))
})
