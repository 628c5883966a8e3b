import { expect, test } from 'vitest'
import { count, figure } from './figures'

test('a figure too large to be stored is unreported', () => {
  expect([figure.parse(0.25), figure.parse(1e200)]).toEqual([0.25, null])
  expect([count.parse(7.5), count.parse(2 ** 53)]).toEqual([7, null])
})
