import { expect, it } from 'vitest'
import { always, jobToCompare } from '@/test/compose/comparison'
import { compareJobs } from './comparison'
import { judgeGate } from './regression-gate'
import { reportComparison } from './report'

/** A Job whose attempts up to `carried` came from the Job `origin`, on the Tasks that `isCarried` picks. */
function job(name, scores, carried = 0, isCarried = (_: string) => true) {
  const made = jobToCompare(name, { a: scores })
  const trials = made.trials.map((trial) => {
    const place = `${trial.task}/${trial.attempt}`
    const from = trial.attempt <= carried && isCarried(trial.task)
    const carried_from = from ? { job_id: 'origin', trial_id: `origin/${place}` } : null
    return { ...trial, id: `${name}/${place}`, carried_from }
  })
  return { ...made, trials }
}

function judge(...jobs) {
  const comparison = compareJobs(jobs)
  return { ...comparison.benchmarks[0].pairs[0], passed: judgeGate(jobs, comparison, 0.9).passed }
}

const SAME = {
  verdict: 'same_trials',
  same_tasks: 10,
  shared_tasks: 0,
  ties: 0,
  interval: null,
  passed: true,
}

it('makes no ties of the same Trials, whether one side is their origin or both carried them', () => {
  expect(judge(job('origin', always(1)), job('new', always(1), 1))).toMatchObject(SAME)
  expect(judge(job('old', always(1), 1), job('new', always(1), 1))).toMatchObject(SAME)
})

it('passes the gate where too few Tasks were played again to judge', () => {
  const mostly = job('new', always(1), 1, (task) => task !== 't0')
  expect(judge(job('origin', always(1)), mostly)).toMatchObject({
    verdict: 'same_trials',
    same_tasks: 9,
    passed: true,
  })
})

it('sets added attempts against the earlier ones, on whichever side they are', () => {
  const grown = job('new', { scores: Array(10).fill([1, 0]) }, 1)
  expect(judge(job('origin', always(1)), grown)).toMatchObject({ verdict: 'worse', delta: -1, passed: false })
  expect(judge(grown, job('origin', always(1)))).toMatchObject({ verdict: 'better', delta: 1 })
})

it('judges carried Trials against a Job that they did not come from', () => {
  expect(judge(job('other', always(1)), job('new', always(1), 1))).toMatchObject({
    verdict: 'within_noise',
    ties: 10,
  })
})

it('says what a Verifier that only the rescore has did to the same Trials', () => {
  const own = job('new', { scores: [0, 0, 0.5, 1, ...always(1, 6).scores] }, 1)
  const shared = job('new', { scores: [1, 1, 0, 0, ...always(1, 6).scores] }, 1)
  const verifiers = (...names) => names.map((name) => ({ name, content_hash: name }))
  const origin = job('origin', { scores: [1, 1, 0, 0, ...always(1, 6).scores] })
  origin.plan.verifiers = verifiers('right')
  shared.plan.verifiers = verifiers('right', 'brief')
  const rescore = { ...shared, unshared: { verifiers: ['brief'], trials: own.trials } }
  const { pairs, warnings } = reportComparison(compareJobs([origin, rescore]))
  expect(pairs).toMatchObject([
    { verdict: 'same_trials', changes: [{ name: 'Verifiers', before: 'right', after: 'brief, right' }] },
  ])
  expect(warnings).toContainEqual(
    expect.stringMatching(/: 2 Trials changed to failed, 1 Trial changed to passed and 1 Trial changed only/),
  )
})
