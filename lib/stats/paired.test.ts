import fc from 'fast-check'
import { expect, it } from 'vitest'
import { holm, judgeDifference, pairedDifference } from './paired'

const UNIT = [0, 1] as const
const repeat = (value: number, times: number): number[] => Array(times).fill(value)

it.each([
  // The interval of the first row is that of R's contingencytables.
  {
    wins: 6,
    losses: 16,
    ties: 139,
    delta: -0.0621,
    ends: [-0.1195, -0.0032],
    p: 0.0525,
    verdict: 'within_noise',
  },
  { wins: 3, losses: 0, ties: 0, delta: 1, ends: [-0.1012, 1], p: 0.25, verdict: 'not_enough_data' },
  { wins: 6, losses: 0, ties: 0, delta: 1, ends: [0.2917, 1], p: 0.03125, verdict: 'better' },
  { wins: 0, losses: 6, ties: 0, delta: -1, ends: [-1, -0.2917], p: 0.03125, verdict: 'worse' },
  { wins: 0, losses: 0, ties: 10, delta: 0, ends: [-0.231, 0.231], p: 1, verdict: 'within_noise' },
])('judges $wins wins, $losses losses and $ties ties', ({ wins, losses, ties, delta, ends, p, verdict }) => {
  const result = pairedDifference([...repeat(1, wins), ...repeat(-1, losses), ...repeat(0, ties)], UNIT)
  expect(result).toEqual({
    delta: expect.closeTo(delta, 4),
    interval: ends.map((end) => expect.closeTo(end, 4)),
    p_value: expect.closeTo(p, 4),
    wins,
    losses,
    ties,
  })
  expect(judgeDifference(wins + losses + ties, result, result.p_value).verdict).toBe(verdict)
})

it.each([
  { differences: repeat(0.05, 30), ends: [0.0408, 0.0529], p: 0, verdict: 'better' },
  {
    differences: [...repeat(-0.1, 6), -0.2, -0.2, -0.8, 0, 0],
    ends: [-0.3413, 0],
    p: 0.00391,
    verdict: 'worse',
  },
])('finds graded scores $verdict by the test alone', ({ differences, ends, p, verdict }) => {
  const result = pairedDifference(differences, UNIT)
  expect(result.p_value).toBeCloseTo(p, 5)
  expect(judgeDifference(differences.length, result, result.p_value)).toEqual({
    verdict,
    interval: ends.map((end) => expect.closeTo(end, 4)),
  })
})

it('takes a rounding error for a tie', () => {
  expect(pairedDifference([0.1 + 0.2 - 0.3], UNIT)).toMatchObject({ wins: 0, ties: 1, p_value: 1 })
})

it('scales another range to 0..1 and back', () => {
  const wide = pairedDifference(repeat(10, 6), [0, 10])
  expect(wide).toMatchObject({ delta: 10, interval: [expect.closeTo(2.917, 3), 10], p_value: 0.03125 })
})

it('stays exact over ten thousand Tasks', () => {
  // 5,100 heads in 10,000 tosses is 1.99 standard deviations out, with the continuity correction.
  expect(pairedDifference([...repeat(1, 5100), ...repeat(-1, 4900)], UNIT).p_value).toBeCloseTo(0.0466, 4)
})

function pByListingEveryFlip(numerators: number[]) {
  const sums = numerators.reduce((all, size) => all.flatMap((sum) => [sum + size, sum - size]), [0])
  const observed = Math.abs(numerators.reduce((sum, size) => sum + size, 0))
  return sums.filter((sum) => Math.abs(sum) >= observed).length / sums.length
}

it('gives the p of listing every flip, whatever the denominator', () => {
  const numerators = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 1, maxLength: 10 })
  fc.assert(
    fc.property(numerators, fc.integer({ min: 3, max: 23 }), (sizes, denominator) => {
      const differences = sizes.map((size) => size / denominator)
      expect(pairedDifference(differences, UNIT).p_value).toBeCloseTo(pByListingEveryFlip(sizes), 10)
    }),
    { seed: 1 },
  )
})

it('samples flips where there are too many to list, and comes close', () => {
  const differences = Array.from({ length: 400 }, (_, index) => Math.sin(index * index) / 2 + 0.04)
  const { delta, p_value } = pairedDifference(differences, UNIT)
  const z = (delta * 400) / Math.hypot(...differences)
  // By the normal approximation, with Pólya's form of its tail.
  expect(Math.abs(p_value - (1 - Math.sqrt(1 - Math.exp((-2 * z * z) / Math.PI))))).toBeLessThan(0.012)
  expect(pairedDifference(differences.map((value) => -value).reverse(), UNIT).p_value).toBe(p_value)
})

it("applies Holm's correction in the order given", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02])
  expect(holm([0.02, 0.02, 0.9, 0.6])).toEqual([0.08, 0.08, 1, 1])
})
