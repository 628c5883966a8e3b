import { expect, it } from 'vitest'
import { costAxis, spreadOut, timeAxis, tokensAxis } from './axes'

const labels = ({ ticks, format }) => ticks.map(format)

it('covers the values with round ticks', () => {
  expect(labels(costAxis([0.0027]))).toEqual(['$0', '$0.001', '$0.002', '$0.003'])
  expect(labels(timeAxis([400_000]).axis).at(-1)).toBe('8\u00a0min')
})

it('has a width even with nothing to draw', () => {
  expect(tokensAxis([]).domain).toEqual([0, 1])
})

it('turns logarithmic only for values far apart, and never with a zero', () => {
  const spread = (values) => spreadOut(costAxis(values), values)
  expect(labels(spread([0.001, 0.9]))).toEqual(['$0.001', '$0.01', '$0.10', '$1.00'])
  expect(spread([0.1, 0.9]).logarithmic).toBeUndefined()
  expect(spread([0, 0.001, 0.9]).logarithmic).toBeUndefined()
})
