import { expect, it } from 'vitest'
import type { VerifierDefinition } from '@/lib/domain/plan'
import { recordAll } from '@/lib/domain/recorder'
import { unscoredResult } from '@/lib/domain/verifier-result'
import { CHECK, type ComposedTrial, composeJob, PERSON } from '@/test/compose-job'
import { storeForSuite } from '@/test/store'
import { getJob } from '../jobs/get-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import { getTrial } from '../trials/get-trial'
import { countAwaitingReview } from './count-awaiting-review'
import { findNextReview } from './find-next-review'
import { getGrading } from './get-grading'
import { getReviewQueue } from './get-review-queue'
import { submitReview } from './submit-review'

const suiteStore = storeForSuite()

/** Each test has a project, and so a queue, of its own. */
async function recordJob(
  projectId: string,
  trials: ComposedTrial[],
  { name = projectId, people = [PERSON] as VerifierDefinition[] } = {},
) {
  const store = { ...suiteStore, projectId }
  const composed = composeJob(name, trials)
  composed.job.verifiers = [CHECK, ...people]
  for (const step of composed.steps) {
    if (step.type !== 'finish_execution' || step.result.status !== 'awaiting_review') continue
    step.result.verifier_results.splice(
      1,
      1,
      ...people.map((person) => unscoredResult(person, 'awaiting_review')),
    )
  }
  await recordAll(createStoreRecorder(store, composed.id), composed.steps)
  return { store, jobId: composed.id, ids: composed.trials.map(({ id }) => id) as [string, ...string[]] }
}

const waiting = (...tasks: string[]) => tasks.map((task) => ({ task, reviewed: true }))

function grade(trial_id: string, changes = {}) {
  return {
    trial_id,
    verifier_name: 'person',
    reviewer: 'first',
    scores: { quality: 3 },
    feedback: 'Fair.',
    ...changes,
  }
}

it("finishes the Trial, moves the Job's score and empties the queue", async () => {
  const { store, jobId, ids } = await recordJob('finish', [...waiting('one'), { task: 'two', score: 0 }])
  expect(await getJob(store, jobId)).toMatchObject({
    status: 'awaiting_review',
    totals: { agents: [{ score: 0 }] },
  })

  expect(await submitReview(store, grade(ids[0]))).toBeNull()

  // The check gave 1, and 3 on a range of 1 to 5 is 0.5.
  expect((await getTrial(store, ids[0])).trial).toMatchObject({ status: 'succeeded', score: 0.75 })
  expect(await getJob(store, jobId)).toMatchObject({
    status: 'succeeded',
    totals: { agents: [{ score: 0.375 }] },
  })
  expect(await getReviewQueue(store, null)).toEqual({ trials: 0, groups: [] })
})

it('counts a double submit once, and refuses another grade by name', async () => {
  const { store, ids } = await recordJob('double', waiting('one'))
  await Promise.all([
    submitReview(store, grade(ids[0])),
    submitReview(store, grade(ids[0], { reviewer: ' first ' })),
  ])
  await expect(submitReview(store, grade(ids[0], { reviewer: 'second' }))).rejects.toThrow(
    'already graded by first',
  )
  await expect(submitReview(store, grade(ids[0], { scores: { quality: 5 } }))).rejects.toMatchObject({
    code: 'conflict',
  })
  expect((await getTrial(store, ids[0])).reviews).toMatchObject([
    { reviewer: 'first', scores: { quality: 3 } },
  ])
})

it('names every field at fault, and stores nothing', async () => {
  const { store, ids } = await recordJob('faults', waiting('one'))
  const faulty = grade(ids[0], { reviewer: ' ', scores: { quality: 6 }, feedback: 'x'.repeat(20_001) })
  await expect(submitReview(store, faulty)).rejects.toMatchObject({
    code: 'invalid_input',
    fields: {
      'scores.quality': '"quality" must be a number from 1 to 5.',
      reviewer: 'Give your name, in at most 200 characters.',
      feedback: 'Feedback can have at most 20,000 characters.',
    },
  })
  await expect(submitReview(store, grade(ids[0], { verifier_name: 'check' }))).rejects.toThrow(
    'no human Verifier',
  )
  expect(await countAwaitingReview(store)).toBe(1)
})

it('lists by Job and Verifier, and counts a Trial with two rubrics once', async () => {
  const people = [PERSON, { ...PERSON, name: 'tone' }]
  const retried = { task: 'two', reviewed: true, retries: [{ error: 'timeout' as const }] }
  const { store, ids } = await recordJob('two rubrics', [...waiting('one'), retried], { people })
  await submitReview(store, grade(ids[0]))
  expect(await getReviewQueue(store, 'first')).toMatchObject({
    trials: 2,
    groups: [
      { verifier_name: 'person', criteria: ['quality'], awaiting: 1, graded: 1, next_trial_id: ids[1] },
      { verifier_name: 'tone', awaiting: 2, graded: 0 },
    ],
  })
  const grading = await getGrading(store, { trialId: ids[0], verifierName: null, reviewer: 'first' })
  expect(grading?.verifier.name).toBe('tone')
  expect(await countAwaitingReview({ ...store, projectId: 'another' })).toBe(0)
})

it('stays with one Job to its end, in an order that is not the planned one', async () => {
  const jobs = [
    await recordJob('order', waiting('a', 'b', 'c', 'd'), { name: 'one' }),
    await recordJob('order', waiting('a', 'b', 'c', 'd'), { name: 'two' }),
  ].sort((a, b) => (a.jobId < b.jobId ? -1 : 1))
  const [first, second] = jobs.map(({ ids }) => ids.toSorted())
  const seen = []
  let next: string | undefined = second![0]
  while (next) {
    seen.push(next)
    next = (await submitReview(jobs[0]!.store, grade(next)))?.trial_id
  }
  expect(seen).toEqual([...second!, ...first!])
})

it('offers a Trial that needs two people only to someone else', async () => {
  const { store, ids } = await recordJob('pair', waiting('one'), {
    people: [{ ...PERSON, reviews_required: 2 }],
  })
  expect(await submitReview(store, grade(ids[0]))).toBeNull()
  expect((await getReviewQueue(store, 'first')).groups).toMatchObject([{ awaiting: 1, next_trial_id: null }])
  expect(await getGrading(store, { trialId: ids[0], verifierName: null, reviewer: 'first' })).toBeNull()
  expect(await findNextReview(store, { reviewer: 'second' })).toEqual({
    trial_id: ids[0],
    verifier_name: 'person',
  })
})

it('gives the reviewer the Task and the answer, but no Agent, model or score', async () => {
  const trial = { agent: 'hidden-agent', task: 'one', reviewed: true, score: 0.4321, text: 'Forty-two.' }
  const { store, ids } = await recordJob('blind', [trial])
  const grading = await getGrading(store, { trialId: ids[0], verifierName: 'person', reviewer: null })
  expect(grading).toMatchObject({ task: { instructions: 'Do one.' }, answer: 'Forty-two.', record_count: 1 })
  expect(JSON.stringify(grading)).not.toMatch(/hidden-agent|test\/model|0\.4321/)
})
