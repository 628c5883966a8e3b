import { expect, it } from 'vitest'
import { seededIntegers } from './random'
import { ratioInterval } from './ratio'

const single = (values: number[]) => values.map((value) => [value])

it('gives the interval worked out by hand for one dearer Task in six', () => {
  // Pulls: five of ln(35/36) and one of ln(7/6), padded with ±ln(7/6). The margin is 0.53767.
  const [low, high] = ratioInterval('mean', single([1, 1, 1, 1, 1, 2]), single([1, 1, 1, 1, 1, 1]))
  expect([low, high]).toEqual([expect.closeTo(0.68146, 4), expect.closeTo(1.99735, 4)])
})

it('takes out how dear each Task is, and turns over when the sides are swapped', () => {
  const base = [1, 10, 100, 3, 30, 300]
  const doubled = single(base.map((value) => 2 * value))
  expect(ratioInterval('mean', doubled, single(base))).toEqual([expect.closeTo(2), expect.closeTo(2)])
  const [low, high] = ratioInterval('median', doubled, single(base))
  expect(ratioInterval('median', single(base), doubled)).toEqual([
    expect.closeTo(1 / high),
    expect.closeTo(1 / low),
  ])
})

it('gives none on five Tasks however many attempts, nor against nothing', () => {
  const five = Array(5).fill([1, 2, 3])
  expect(ratioInterval('mean', five, five)).toBeNull()
  expect(ratioInterval('mean', single([1, 2, 3, 4, 5, 6]), single(Array(6).fill(0)))).toBeNull()
})

it.each(['mean', 'median'] as const)('holds a true ratio of %ss at least 90 times in 100', (figure) => {
  const next = seededIntegers(7)
  const uniform = () => (next() + 0.5) / 2 ** 32
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())
  const RUNS = 200
  const shares = []
  for (const tasks of [6, 10, 30])
    for (const [ofTask, ofTrial, attempts] of [
      [1, 0.2, 1],
      [0.2, 1, 1],
      [1, 0.5, 3],
    ]) {
      let held = 0
      for (let run = 0; run < RUNS; run++) {
        const sizes = Array.from({ length: tasks }, () => Math.exp(ofTask * normal()))
        const side = (scale: number) =>
          sizes.map((size) => {
            const own = scale * size * Math.exp(0.2 * normal())
            return Array.from({ length: attempts }, () => own * Math.exp(ofTrial * normal()))
          })
        const [low, high] = ratioInterval(figure, side(3), side(1))
        held += Number(low <= 3 && 3 <= high)
      }
      shares.push(held / RUNS)
    }
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.9)
})
