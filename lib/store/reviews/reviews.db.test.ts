import { expect, it } from 'vitest'
import { PERSON } from '@/test/compose/job'
import { grade, recordWaitingJob, waiting } from '@/test/review-jobs'
import { storeForSuite } from '@/test/store'
import { getJob } from '../jobs/get-job'
import { getTrial } from '../trials/get-trial'
import { claimReviews } from './claims/claim-reviews'
import { countAwaitingReview } from './queue/open-reviews'
import { getReviewQueue } from './queue/get-review-queue'
import { submitReview } from './submit-review'

const suiteStore = storeForSuite()

it("finishes the Trial, moves the Job's score and empties the queue", async () => {
  const { store, jobId, ids } = await recordWaitingJob(suiteStore, 'finish', [
    ...waiting('one'),
    { task: 'two', score: 0 },
  ])
  expect(await getJob(store, jobId)).toMatchObject({
    status: 'awaiting_review',
    totals: { agents: [{ score: 0 }] },
  })

  await submitReview(store, grade(ids[0]))

  // The check gave 1, and 3 on a range of 1 to 5 is 0.5.
  expect((await getTrial(store, ids[0])).trial).toMatchObject({ status: 'succeeded', score: 0.75 })
  expect(await getJob(store, jobId)).toMatchObject({
    status: 'succeeded',
    totals: { agents: [{ score: 0.375 }] },
  })
  expect(await getReviewQueue(store, null)).toEqual({ trials: 0, groups: [] })
})

it('counts a double submit once, and refuses another grade by name', async () => {
  const { store, ids } = await recordWaitingJob(suiteStore, 'double', waiting('one'))
  await Promise.all([
    submitReview(store, grade(ids[0])),
    submitReview(store, grade(ids[0], { reviewer: ' First ' })),
  ])
  await expect(submitReview(store, grade(ids[0], { reviewer: 'second' }))).rejects.toThrow(
    /already graded by first/i,
  )
  await expect(submitReview(store, grade(ids[0], { scores: { quality: 5 } }))).rejects.toMatchObject({
    code: 'conflict',
  })
  expect((await getTrial(store, ids[0])).reviews).toMatchObject([{ scores: { quality: 3 } }])
})

it('names every field at fault, and stores nothing', async () => {
  const { store, ids } = await recordWaitingJob(suiteStore, 'faults', waiting('one'))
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
  const { store, ids } = await recordWaitingJob(suiteStore, 'two rubrics', [...waiting('one'), retried], {
    people,
  })
  await submitReview(store, grade(ids[0]))
  expect(await getReviewQueue(store, 'first')).toMatchObject({
    trials: 2,
    groups: [
      { verifier_name: 'person', criteria: ['quality'], awaiting: 1, graded: 1, open_to_reviewer: 1 },
      { verifier_name: 'tone', awaiting: 2, graded: 0 },
    ],
  })
  const wanted = { trial_id: ids[0], verifier_name: null }
  const { current: grading } = await claimReviews(store, { reviewer: 'first', wanted, skipped: [] })
  expect(grading?.verifier.name).toBe('tone')
  expect(await countAwaitingReview({ ...store, projectId: 'another' })).toBe(0)
})
