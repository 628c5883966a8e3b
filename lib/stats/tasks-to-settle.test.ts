import { expect, test } from 'vitest'
import { pairedDifference, SIGNIFICANCE } from './paired'
import { seededIntegers } from './random'
import { tasksToSettle } from './tasks-to-settle'

const RUNS = 300
const repeat = (...parts: [count: number, difference: number][]) =>
  parts.flatMap(([count, difference]) => Array(count).fill(difference))

test('no number of Tasks settles a difference of 0', () => {
  expect(tasksToSettle([1, -1, 0, 0, 0, 0], 1)).toBeNull()
})

test('six wins of six among two candidates need one Task more', () => {
  expect(tasksToSettle(repeat([6, 1]), 1, 2)).toBe(7)
})

test.each([
  ['five losses of 60', repeat([5, -1], [55, 0]), 1],
  ['16 losses and 6 wins of 161', repeat([16, -1], [6, 1], [139, 0]), 1],
  ['7 wins and 2 losses of 100, among three candidates', repeat([7, 1], [2, -1], [91, 0]), 3],
  ['5 wins and a loss of 8', repeat([5, 1], [1, -1], [2, 0]), 1],
  ['means of three attempts', repeat([6, 1 / 3], [4, -1 / 3], [2, 2 / 3], [18, 0]), 1],
  ['graded scores', repeat([4, 0.1], [3, -0.1], [2, 0.3], [1, -0.2]), 1],
])('with so many Tasks like %s, about four runs in five have a winner', (_, differences, candidates) => {
  const next = seededIntegers(1)
  const length = tasksToSettle(differences, 1, candidates)!
  const settled = Array.from({ length: RUNS }).filter(() => {
    const drawn = Array.from({ length }, () => differences[next() % differences.length])
    return pairedDifference(drawn, [0, 1]).p_value < SIGNIFICANCE / candidates
  })
  expect(settled.length / RUNS).toBeGreaterThan(0.73)
  expect(settled.length / RUNS).toBeLessThan(0.92)
})
