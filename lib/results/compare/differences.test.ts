import fc from 'fast-check'
import { expect, it } from 'vitest'
import { jobToCompare, type Played } from '@/test/compose/comparison'
import { compareJobs } from './comparison'
import { differencesOf, filterDifferences, tasksOfOne } from './differences'
import { type JobToCompare, sidesOf } from './side'

function rowsOf(job: JobToCompare) {
  const [baseline, candidate] = sidesOf([job])
  return filterDifferences(differencesOf({ baseline, candidate }, 'pin', [0, 1]))
}
const jobOf = (a: Played['scores'], b: Played['scores']) =>
  jobToCompare('j', { a: { scores: a }, b: { scores: b } })

it('orders Tasks by size of difference and picks the attempts that show it', () => {
  const { all, inconsistent } = rowsOf(jobOf([1, [1, 0], 0, 1, 1], [1, [1, 1], 1, ['error', 0], 'error']))
  expect(all.map(({ task, delta }) => [task, delta])).toEqual([
    ['t3', -1],
    ['t2', 1],
    ['t1', 0.5],
    ['t0', 0],
  ])
  expect(all[0].contrast).toEqual({ left: 'j-a-3-0', right: 'j-b-3-1' })
  expect(all[2].contrast).toEqual({ left: 'j-a-1-1', right: 'j-b-1-0' })
  expect(inconsistent).toMatchObject([{ task: 't1', inconsistency: { left: 'j-a-1-0', right: 'j-a-1-1' } }])
})

it('takes scores that differ for inconsistency only where there is no pass mark', () => {
  const job = jobToCompare('j', { a: { scores: [[0.2, 0.6]] } })
  const measured = { ...job, trials: job.trials.map((trial) => ({ ...trial, verdict: 'measured' as const })) }
  expect(tasksOfOne(sidesOf([job])[0], [0, 1])[0].inconsistency).toBeNull()
  expect(tasksOfOne(sidesOf([measured])[0], [0, 1])[0].inconsistency).toEqual({
    left: 'j-a-0-1',
    right: 'j-a-0-0',
  })
})

it("counts the pair's own wins and losses, in whatever order the Trials come", () => {
  const attempts = fc.array(fc.constantFrom<number | 'error'>(0, 0.1, 0.2, 0.3, 1, 'error'), {
    minLength: 1,
    maxLength: 3,
  })
  const scores = fc.array(attempts, { minLength: 6, maxLength: 6 })
  fc.assert(
    fc.property(scores, scores, (a, b) => {
      const job = jobOf(a, b)
      const { all, improvements, regressions } = rowsOf(job)
      expect(compareJobs([job]).benchmarks[0].pairs[0]).toMatchObject({
        shared_tasks: all.length,
        wins: improvements.length,
        losses: regressions.length,
      })
      const shuffled = rowsOf({ ...job, trials: job.trials.toReversed() }).all
      expect(shuffled.map(({ contrast }) => contrast)).toEqual(all.map(({ contrast }) => contrast))
    }),
    { seed: 7, numRuns: 50 },
  )
})
