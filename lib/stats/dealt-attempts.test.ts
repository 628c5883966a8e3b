import fc from 'fast-check'
import { expect, test } from 'vitest'
import { dealtAttemptsP, type TaskAttempts } from './dealt-attempts'
import { mean } from './describe'
import { pairedDifference } from './paired'
import { seededIntegers } from './random'

const BROKEN = { baseline: [1, 1, 1], candidate: [0, 0, 0] }
const STEADY = { baseline: [1, 1, 1], candidate: [1, 1, 1] }

test('five Tasks of 60 that go from three passes to none have a chance of 1 in 20 each', () => {
  expect(dealtAttemptsP([...Array(5).fill(BROKEN), ...Array(55).fill(STEADY)], 1)).toBe(3.125e-7)
})

test('with one attempt a side it is half of the two-sided sign-flip test', () => {
  const differences = [...Array(16).fill(-1), ...Array(6).fill(1), ...Array(139).fill(0)]
  const tasks = differences.map((d) => ({ candidate: [Number(d > 0)], baseline: [Number(d < 0)] }))
  expect(dealtAttemptsP(tasks, 1)).toBeCloseTo(pairedDifference(differences, [0, 1]).p_value / 2, 10)
})

test('nothing that differs, and a gain, give no evidence of a drop', () => {
  expect(dealtAttemptsP([STEADY], 1)).toBe(1)
  expect(dealtAttemptsP([{ baseline: [0, 0], candidate: [1, 1] }], 1)).toBe(1)
})

/** Lists every deal. */
function countedP(tasks: TaskAttempts[]): number {
  let sums = [0]
  for (const { candidate, baseline } of tasks) {
    const pool = [...candidate, ...baseline]
    const hands = Array.from({ length: 2 ** pool.length }, (_, bits) =>
      [1, 0].map((side) => pool.filter((_, index) => ((bits >> index) & 1) === side)),
    ).filter(([hand]) => hand.length === candidate.length)
    const seen = mean(candidate) - mean(baseline)
    sums = sums.flatMap((sum) => hands.map(([ours, theirs]) => sum + mean(ours) - mean(theirs) - seen))
  }
  return sums.filter((sum) => sum < 1e-9).length / sums.length
}

test('it agrees with a count of every deal, for graded scores and unequal attempts', () => {
  const attempts = fc.array(fc.constantFrom(0, 1 / 3, 0.7, 1 / 17, 1), { minLength: 1, maxLength: 3 })
  const tasks = fc.array(fc.record({ candidate: attempts, baseline: attempts }), { maxLength: 3 })
  fc.assert(
    fc.property(tasks, (each) => void expect(dealtAttemptsP(each, 1)).toBeCloseTo(countedP(each), 9)),
    { seed: 1 },
  )
})

function uniform(seed: number) {
  const next = seededIntegers(seed)
  return () => next() / 2 ** 32
}

test('random deals come close to the exact chance, in any order of the Tasks', () => {
  const random = uniform(2)
  const draw = (rate: number) => [0, 0, 0].map(() => Number(random() < rate))
  const tasks = Array.from({ length: 40 }, () => ({ baseline: draw(0.55), candidate: draw(0.45) }))
  // Too many different values to list, but so close to the others that they only break ties.
  const blur = (values: number[]) => values.map((value) => value + (random() - 0.5) * 1e-4)
  const blurred = tasks.map(({ baseline, candidate }) => ({
    baseline: blur(baseline),
    candidate: blur(candidate),
  }))
  const [exact, sampled] = [dealtAttemptsP(tasks, 1), dealtAttemptsP(blurred, 1)]
  expect(sampled).toBeLessThan(exact * 1.1)
  expect(sampled).toBeGreaterThan(exact * 0.6)
  expect(dealtAttemptsP(blurred.toReversed(), 1)).toBe(sampled)
})

/** 60 Tasks of 3 attempts, of which a fifth pass at some random rate and the rest always pass. */
function shareOfFailedGates(broken: number): number {
  const random = uniform(3)
  const runs = Array.from({ length: 1000 }, () => {
    const tasks = Array.from({ length: 60 }, (_, index) => {
      const rate = random() < 0.2 ? random() : 1
      const draw = (chance: number) => [0, 0, 0].map(() => Number(random() < chance))
      return { baseline: draw(rate), candidate: draw(index < broken ? 0 : rate) }
    })
    return Number(dealtAttemptsP(tasks, 1) < 0.025)
  })
  return mean(runs)
}

test('in simulation the gate seldom fails an unchanged Agent, and mostly fails one with five Tasks broken', () => {
  expect(shareOfFailedGates(0)).toBeLessThan(0.025)
  expect(shareOfFailedGates(5)).toBeCloseTo(0.82, 1)
})
