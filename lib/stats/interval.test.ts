import { expect, it } from 'vitest'
import { rangeOfScores, scoreInterval } from './interval'

const tasks = (passed: number, total: number) =>
  Array.from({ length: total }, (_, index) => Number(index < passed))

it.each([
  [17, 20, 0.6292, 0.9541],
  [5, 5, 0.5062, 1],
  [0, 10, 0, 0.3262],
])('puts %i passes of %i in the plus-four interval', (passed, total, low, high) => {
  expect(scoreInterval(tasks(passed, total), [0, 1])).toEqual([
    expect.closeTo(low, 4),
    expect.closeTo(high, 4),
  ])
})

it('scales with the range of the scores', () => {
  const scores = tasks(17, 20).map((value) => value * 10)
  expect(scoreInterval(scores, rangeOfScores(scores))).toEqual([
    expect.closeTo(6.292, 3),
    expect.closeTo(9.541, 3),
  ])
})
