import { expect, it } from 'vitest'
import { placeOn, resourceAxis } from './axes'

const labels = ({ ticks, format }) => ticks.map((tick) => format(tick).replace('\u00a0', ' '))

it('covers the values with round ticks', () => {
  expect(labels(resourceAxis('cost', [0.0027]))).toEqual(['$0', '$0.001', '$0.002', '$0.003'])
  expect(labels(resourceAxis('latency', [400_000])).at(-1)).toBe('8 min')
})

it('has a width even with nothing to draw', () => {
  expect(resourceAxis('tokens', []).domain).toEqual([0, 1])
})

it('turns logarithmic only where the figures lie far apart', () => {
  expect(labels(resourceAxis('cost', [0.001, 0.9]))).toEqual(['$0.001', '$0.01', '$0.10', '$1.00'])
  expect(labels(resourceAxis('latency', [150, 500_000]))).toEqual([
    '100 ms',
    '1 s',
    '10 s',
    '1 min',
    '10 min',
  ])
  expect(resourceAxis('cost', [0.1, 0.9], [0.0001]).logarithmic).toBeUndefined()
})

it('has at least two ticks on a logarithmic axis', () => {
  expect(labels(resourceAxis('cost', [0.0025, 0.06]))).toEqual(['$0.01', '$0.10'])
})

it('gives an Agent that costs nothing a place of its own on a logarithmic axis', () => {
  const axis = resourceAxis('cost', [0, 0.001, 0.9])
  expect([axis.logarithmic, axis.format(placeOn(axis, 0)), placeOn(axis, 0.9)]).toEqual([true, '$0', 0.9])
})
