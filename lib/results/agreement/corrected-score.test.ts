import { expect, test } from 'vitest'
import { seededIntegers } from '@/lib/stats/random'
import { correctVerifier } from './corrected-score'

test('the interval holds where people grade one attempt of four at every Task, and the judge is noisy', () => {
  const next = seededIntegers(2)
  const happens = (chance: number) => next() / 2 ** 32 < chance
  let held = 0
  for (let run = 0; run < 400; run++) {
    const trials = Array.from({ length: 80 }, (_, task) => {
      const isGood = happens(0.5)
      return [0, 1, 2, 3].map((attempt) => ({
        task: String(task),
        outcome: 'scored' as const,
        score: Number(isGood !== happens(0.3)),
        is_gradable: true,
        people: attempt === 0 ? Number(isGood) : null,
      }))
    })
    const [low, high] = correctVerifier(trials.flat())!.interval
    held += Number(low <= 0.5 && 0.5 <= high)
  }
  expect(held / 400).toBeGreaterThan(0.93)
})

test.each([1, 3])(
  'the interval holds where the Agent crashes on half of its Trials, with %i a Task',
  (attempts) => {
    const next = seededIntegers(3)
    const happens = (chance: number) => next() / 2 ** 32 < chance
    let held = 0
    for (let run = 0; run < 400; run++) {
      const trials = Array.from({ length: 120 * attempts }, (_, index) => {
        const task = String(index % 120)
        return happens(0.5)
          ? { task, outcome: 'agent_failure' as const, score: null, is_gradable: false, people: null }
          : { task, outcome: 'scored' as const, score: 1, is_gradable: true, people: happens(0.7) ? 1 : null }
      })
      const [low, high] = correctVerifier(trials)!.interval
      held += Number(low <= 0.5 && 0.5 <= high)
    }
    expect(held / 400).toBeGreaterThan(0.93)
  },
)

test.each([
  { is_tuned_on: true, people: 0 },
  { outcome: 'agent_failure' as const, score: null, is_gradable: false },
])('advises grading only Tasks whose grades would count, and not those with %o', (uncounted) => {
  const withGraded = (count: number) =>
    correctVerifier(
      Array.from({ length: 600 }, (_, task) => ({
        task: String(task),
        outcome: 'scored' as const,
        score: 1,
        is_gradable: true,
        people: task < count ? Number(task % 5 > 0) : null,
        ...(task >= 40 && uncounted),
      })),
    )!
  expect(withGraded(20)).toMatchObject({ graded: 20, grades_to_halve: null })
  expect(withGraded(40)).toMatchObject({ graded: 40, grades_to_halve: null, least_width: 1 })
})
