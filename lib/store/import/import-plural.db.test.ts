import { expect, test } from 'vitest'
import { OPENED, pluralExecution, pluralJob, TONE, verifierResult } from '@/test/compose/plural-runs'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { importRuns } from './import-runs'
import { getJobReport } from '../jobs/get-job'
import { submitReview } from '../reviews/submit-review'
import { getTrial } from '../trials/get-trial'

const store = storeForSuite()

async function importJob(...job: Parameters<typeof pluralJob>) {
  const { jobs } = await importRuns(store, [temporaryFolder(pluralJob(...job))])
  return getJobReport(store, jobs[0].id)
}

test('a retry adds cost and no sample, and the Job grows from interrupted to whole', async () => {
  const options = { agents: ['careful', 'hasty'] }
  const first = pluralExecution('red', { error_code: 'rate_limited' })
  const events = [{ type: 'retrying', trial_id: 'careful-red-1', execution_id: 0 }]
  const early = await importJob('grown', [first], { ...options, status: null, events })
  expect(early).toMatchObject({ interrupted: true, trials: [{ status: 'queued' }, { status: 'planned' }] })

  const crashed = pluralExecution('red', { agent: 'hasty', error_code: 'harness_failed' })
  const executions = [first, pluralExecution('red', { number: 1 }), crashed]
  const whole = await importJob('grown', executions, options)
  expect(whole).toMatchObject({ id: early.id, interrupted: false, agents: [{ score: 1 }, { score: 0 }] })
  expect(whole.trials.map(({ usage }) => usage.agent.cost_usd)).toEqual([0.5, 0.25])
  expect(await importJob('grown', executions, options)).toMatchObject({ trials: whole.trials })
})

test('a Job that was cancelled and then resumed goes on', async () => {
  const cancelled = pluralExecution('red', { error_code: 'cancelled' })
  expect(await importJob('resumed', [cancelled], { status: 'cancelled' })).toMatchObject({
    status: 'cancelled',
  })
  const again = pluralExecution('red', { number: 1, receipt: { retry_count: 0 } })
  expect(await importJob('resumed', [cancelled, again])).toMatchObject({
    status: 'succeeded',
    trials: [{ score: 1 }],
  })
})

const tasks = { red: [OPENED, TONE] }
const pending = pluralExecution('red', {
  status: 'awaiting_review',
  score: null,
  verifier_results: [verifierResult('opened', 1), verifierResult('tone', null)],
})
const scores = { clarity: 4, accuracy: 1 }
const reviewed = {
  ...pluralExecution('red', {
    score: 23 / 24,
    verifier_results: [verifierResult('opened', 1), verifierResult('tone', 5 / 6, { scores })],
  }),
  'trials/careful-red-1/reviews/tone/submission.json': { scores, feedback: 'Good.' },
}

test('a review given in Plural comes in, at once or later', async () => {
  expect(await importJob('later', [pending], { tasks })).toMatchObject({ status: 'awaiting_review' })
  for (const name of ['later', 'at once']) {
    const [trial] = (await importJob(name, [reviewed], { tasks })).trials
    expect(trial.score).toBeCloseTo(0.9583, 4)
    expect((await getTrial(store, trial.id)).reviews).toMatchObject([{ scores, feedback: 'Good.' }])
  }
})

test("a pending Trial can be graded here, and that grade stands against Plural's", async () => {
  const [{ id }] = (await importJob('here', [pending], { tasks })).trials
  const grade = { reviewer: 'Reviewer', scores: { clarity: 1, accuracy: 0 }, feedback: '' }
  await submitReview(store, { trial_id: id, verifier_name: 'tone', ...grade })
  expect(await importJob('here', [reviewed], { tasks })).toMatchObject({ trials: [{ score: 0.75 }] })
})
