import { expect, it } from 'vitest'
import { withSeriesColors } from './series-colors'

const named = (names) => names.map((name) => ({ name }))
const colorsOf = (names, among = names) =>
  withSeriesColors(named(names), named(among)).map(({ color }) => color)
const twelve = Array.from({ length: 12 }, (_, index) => `agent-${index * 8}`)

it('keeps the colour of an Agent in other company', () => {
  expect(colorsOf(['a', 'b', 'c'])[2]).toBe(colorsOf(['c', 'd'])[0])
})

it('gives twelve Agents twelve colours, and changes none when more are added', () => {
  expect(new Set(colorsOf(twelve)).size).toBe(12)
  expect(colorsOf([...twelve, 'late']).slice(0, 12)).toEqual(colorsOf(twelve))
})

it('gives an Agent the same colour on every Benchmark of a comparison', () => {
  expect(colorsOf(twelve.slice(9), twelve)).toEqual(colorsOf(twelve).slice(9))
})

it('tells one name in two Jobs apart by shape', () => {
  const [first, , second] = withSeriesColors(named(['a', 'b', 'a']))
  expect(second).toEqual({ ...first, namesake: 1 })
})
