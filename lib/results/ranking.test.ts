import { expect, test } from 'vitest'
import { describeOrderChange } from './ranking'

test('of many Agents, only those that errors would cost most are named', () => {
  const agents = [0.79, 0.5, 0.78, 0.7, 0.6].map((score_errors_as_zero, index) => ({
    name: 'abcde'[index],
    score: 0.8,
    score_errors_as_zero,
    score_range: [0, 1],
  }))
  expect(describeOrderChange(agents)).toBe(
    'Counting infrastructure errors as 0 changes the order: b would go from 80.0% to 50.0%, ' +
      'e would go from 80.0% to 60.0% and d would go from 80.0% to 70.0%. 2 other Agents would fall by no more than that.',
  )
})
