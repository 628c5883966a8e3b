import { expect, it } from 'vitest'
import { passAtK, passHatK } from './pass-rates'

const close = (...values: number[]) => values.map((value) => expect.closeTo(value, 3))

it("gives tau-bench's published row for GPT-4o on its airline Tasks", () => {
  const tasks = [14, 12, 10, 4, 10].flatMap((count, passed) => Array(count).fill({ passed, attempts: 4 }))
  expect(passHatK(tasks)).toEqual(close(0.42, 0.273, 0.22, 0.2))
  expect(passAtK(tasks)).toEqual(close(0.42, 0.567, 0.66, 0.72))
})

it('leaves out the Tasks with fewer than k attempts', () => {
  expect(
    passAtK([
      { passed: 0, attempts: 1 },
      { passed: 1, attempts: 2 },
    ]),
  ).toEqual([0.25, 1])
  expect(passAtK([])).toEqual([])
})
