import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { takenFrom } from '@/lib/domain/reviews/grades'
import { defineCriterion } from '@/lib/domain/scoring/written-criterion'
import { GOOD, RUBRIC, storeJobToAudit, tasksOf } from '@/test/audited-job'
import { storeForSuite } from '@/test/store'
import { getReviewResults } from '../agreement/get-review-results'
import { countLabels } from '../annotations/count-labels'
import { editJobAnnotations } from '../annotations/edit-annotations'
import { exportJobFolder } from '../export/export-job'
import { importRuns } from '../import/import-runs'
import { deleteJob } from '../jobs/delete-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import { adoptGrades } from '../reviews/adopt-grades'
import { getBlindField } from '../reviews/blind/blind-reads'
import { claimReviews, renewClaims } from '../reviews/claims/claim-reviews'
import { getCorrection } from '../reviews/get-correction'
import { listGrades } from '../reviews/list-grades'
import { listOwnGrades } from '../reviews/list-own-grades'
import { countAwaitingReview } from '../reviews/queue/open-reviews'
import { getTrialForViewer } from '../trials/get-trial'
import { loadAuditBatches } from './load-audits'
import { previewAudit } from './preview-audit'
import { listRubrics } from './rubrics'
import { withdrawAudit } from './withdraw-audit'

const suite = storeForSuite()
const resultsOf = async ({ store, id }) => (await getReviewResults(store, id))[0]!

it('a preview names the Trials that are then sent, and stores nothing', async () => {
  const job = await storeJobToAudit(suite, 'previewed', tasksOf(9))
  const request = { job: job.id, filter: {}, rubric: RUBRIC, reviewers: 1, sample: 3, seed: 'one' }
  const { outcome, first } = await previewAudit(job.store, request)
  expect(first).toMatchObject({ trial_id: outcome.trial_ids[0], verifier: { criteria: [GOOD] } })
  expect([await countAwaitingReview(job.store), await listRubrics(job.store)]).toEqual([0, []])
  expect((await job.send(request)).trial_ids).toEqual(outcome.trial_ids)
})

it('an edited rubric is a new version with an audit of its own, and the old one can still be asked for', async () => {
  const job = await storeJobToAudit(suite, 'versions', tasksOf(2))
  await job.send({ sample: 1 })
  const edit = { rubric: { ...RUBRIC, instructions: 'Be strict.' }, is_edit: true }
  expect([(await job.send(edit)).name, (await job.send(edit)).name]).toEqual(['good v2', 'good v2'])
  expect((await listRubrics(job.store)).map(({ version }) => version)).toEqual([2, 1])
  expect(await job.send({ rubric: 'good' })).toMatchObject({ name: 'good v2', already_sent: 2 })
  expect(await job.send({ rubric: 'good v1' })).toMatchObject({ name: 'good', already_sent: 1 })
})

describe('a withdrawal', () => {
  it('empties the queue, keeps every grade, and is undone by a new request alone', async () => {
    const job = await storeJobToAudit(suite, 'withdrawn', tasksOf(4))
    const { store, ids } = job
    await job.send({ reviewers: 2 })
    const [sent] = await loadAuditBatches(store.db, job.id)
    for (const reviewer of ['first', 'second']) await job.grade(ids[0]!, 'yes', { reviewer })
    await job.grade(ids[1]!, 'no')

    expect(await withdrawAudit(store, job.id, 'good')).toMatchObject({ withdrawn: 3, graded: 2 })
    await recordAll(createStoreRecorder(store, job.id), [{ type: 'plan_audit', ...sent! }])
    expect(await countAwaitingReview(store)).toBe(0)
    expect(await resultsOf(job)).toMatchObject({
      graded: 2,
      awaiting: 0,
      agents: [{ people: { score: 0.5 } }],
    })
    expect((await getTrialForViewer(store, ids[1]!, null)).reviews).toHaveLength(1)
    expect((await getTrialForViewer(store, ids[2]!, null)).audits).toEqual([])

    expect((await job.send({ reviewers: 2 })).trial_ids).toEqual(ids.slice(1))
    expect(await resultsOf(job)).toMatchObject({ graded: 1, awaiting: 3 })
  })

  it('and a later request reach another store in either order', async () => {
    const [ours, theirs] = [
      await storeJobToAudit(suite, 'ours', tasksOf(2)),
      await storeJobToAudit(suite, 'theirs', tasksOf(2)),
    ]
    const copy = async (from, to) => {
      await adoptGrades(to.store, to.id, await listGrades(from.store, from.id))
      return countAwaitingReview(to.store)
    }
    await ours.send()
    await withdrawAudit(ours.store, ours.id, 'good')
    expect(await copy(ours, theirs)).toBe(0)
    await ours.send()
    expect([await copy(theirs, ours), await copy(ours, theirs)]).toEqual([2, 2])
    await withdrawAudit(theirs.store, theirs.id, 'good')
    expect([await copy(ours, theirs), await copy(theirs, ours)]).toEqual([0, 0])
  })

  it('still takes the grade of whoever had the Trial open', async () => {
    const job = await storeJobToAudit(suite, 'late', tasksOf(2))
    await job.send()
    await renewClaims(job.store, {
      reviewer: 'first',
      slot: { trial_id: job.ids[0]!, verifier_name: 'good' },
    })
    await withdrawAudit(job.store, job.id, 'good')
    await expect(getBlindField(job.store, job.ids[0]!, 'answer')).resolves.toBeTypeOf('string')
    await expect(getBlindField(job.store, job.ids[1]!, 'answer')).rejects.toThrow(/no audit/)
    await job.grade(job.ids[0]!, 'yes')
    await expect(job.grade(job.ids[1]!, 'yes')).rejects.toThrow(/withdrawn/)
    expect(await resultsOf(job)).toMatchObject({ graded: 1, awaiting: 0 })
  })

  it('lets each open page keep its Trial, but not go on to the next', async () => {
    const job = await storeJobToAudit(suite, 'open', tasksOf(2))
    await job.send({ reviewers: 2 })
    const claim = (reviewer: string, wanted?) => claimReviews(job.store, { reviewer, wanted, skipped: [] })
    const { current, next } = await claim('first')
    const slot = { trial_id: current!.trial_id, verifier_name: 'good' }
    await claim('second', slot)
    await withdrawAudit(job.store, job.id, 'good')

    expect((await claim('second', { ...slot, trial_id: next!.trial_id })).refusal).toMatch(/withdrawn/)
    for (const reviewer of ['first', 'second']) {
      expect(await renewClaims(job.store, { reviewer, slot })).toEqual({ held: true })
      expect(await claim(reviewer, slot)).toMatchObject({ current: { trial_id: slot.trial_id }, next: null })
      await job.grade(slot.trial_id, 'yes', { reviewer })
      expect(await renewClaims(job.store, { reviewer, slot })).toMatchObject({ held: false })
    }
    expect(await renewClaims(job.store, { reviewer: 'third', slot })).toMatchObject({ held: false })
    expect((await getTrialForViewer(job.store, slot.trial_id, null)).reviews).toHaveLength(2)
  })
})

it("a final grade stands in place of the reviewers' mean, but not in their agreement", async () => {
  const job = await storeJobToAudit(suite, 'settled', tasksOf(2))
  const [split, agreed] = job.ids as [string, string]
  const settle = (good: string) => job.grade(split, good, { settles: { reason: 'The policy says so.' } })
  await job.send({ reviewers: 2 })
  await job.grade(split, 'yes')
  await expect(settle('yes')).rejects.toThrow(/only once it has all its reviews/)
  const { review_id } = await job.grade(split, 'no', { reviewer: 'second' })
  for (const reviewer of ['first', 'second']) await job.grade(agreed, 'yes', { reviewer })
  const before = await resultsOf(job)
  expect(before).toMatchObject({ agents: [{ people: { score: 0.75 } }], reviewers: { split: 1, settled: 0 } })

  const isSettled = async () =>
    (await getCorrection(job.store, { reviewer: 'second', review_id }))?.is_settled
  expect(await isSettled()).toBe(false)
  for (const good of ['yes', 'no', 'yes', 'yes']) await settle(good)
  expect(await isSettled()).toBe(true)
  expect(await resultsOf(job)).toMatchObject({
    agents: [{ people: { score: 1 }, criteria: [{ counts: [{ count: 3 }, { count: 0 }, { count: 0 }] }] }],
    reviewers: { alpha: before.reviewers!.alpha, settled: 1, disagreements: [{ final: { score: 1 } }] },
    progress: [{ graded: 2 }, { graded: 2 }],
  })
  expect((await getTrialForViewer(job.store, split, null)).reviews).toHaveLength(5)
})

it("options without a value are their reviewers' labels, once every review is in", async () => {
  const job = await storeJobToAudit(suite, 'labelled', tasksOf(1))
  const criteria = [defineCriterion({ name: 'good', description: '', options: ['billing', 'shipping'] })]
  const labels = async () => (await countLabels(job.store, job.id)).map(({ name }) => name).sort()
  await job.send({ rubric: { ...RUBRIC, criteria, minimum: null }, reviewers: 2 })
  const { review_id } = await job.grade(job.ids[0]!, 'billing')
  expect(await labels()).toEqual([])
  await job.grade(job.ids[0]!, 'shipping', { reviewer: 'second' })
  expect(await labels()).toEqual(['good: billing', 'good: shipping'])
  expect(await resultsOf(job)).toMatchObject({ graded: 1, verifiers: [], reviewers: { split: 1 } })
  await job.grade(job.ids[0]!, 'shipping', { corrects: { review_id, reason: 'A slip.' } })
  expect(await labels()).toEqual(['good: shipping'])
})

it("a renamed label of a review is exported with the review, and so not if that is a hosted project's", async () => {
  const [hosted, local] = [
    await storeJobToAudit(suite, 'hosted', tasksOf(1)),
    await storeJobToAudit(suite, 'local', tasksOf(1)),
  ]
  const criteria = [defineCriterion({ name: 'good', description: '', options: ['billing', 'shipping'] })]
  await hosted.send({ rubric: { ...RUBRIC, criteria, minimum: null } })
  await hosted.grade(hosted.ids[0]!, 'billing')
  const grades = await listGrades(hosted.store, hosted.id)
  await adoptGrades(local.store, local.id, takenFrom({ server: 'https://evals.test', project: 'a' }, grades))
  const exported = []
  for (const { store, id, job } of [hosted, local]) {
    const edit = { action: 'rename' as const, labels: ['good: billing'], to: 'billing' }
    expect(await editJobAnnotations(store, id, { filter: {}, edit }, 'lead')).toMatchObject({ changed: 1 })
    await exportJobFolder(store, job, join(store.home, id))
    exported.push(readdirSync(join(store.home, id)).includes('annotations'))
  }
  expect(exported).toEqual([true, false])
})

it("a reviewer's own grades are those that count, the latest first", async () => {
  const job = await storeJobToAudit(suite, 'own', tasksOf(3))
  await job.send()
  const { review_id } = await job.grade(job.ids[0]!, 'yes')
  await job.grade(job.ids[1]!, 'cannot tell')
  await job.grade(job.ids[2]!, 'yes', { reviewer: 'second' })
  await job.grade(job.ids[0]!, 'no', { corrects: { review_id, reason: 'A slip.' } })
  const { items, total } = await listOwnGrades(job.store, 'FIRST', { offset: 0, limit: 5 })
  expect([total, ...items.map(({ title, review }) => [title, review.scores.good])]).toEqual([
    2,
    ['task-0', 'no'],
    ['task-1', 'cannot tell'],
  ])
})

it('an export, and another store, get the sample, the withdrawal and the final grade', async () => {
  const job = await storeJobToAudit(suite, 'copied', tasksOf(4), suite.projectId)
  const { store, ids } = job
  await job.send({ reviewers: 2 })
  await job.grade(ids[0]!, 'yes')
  await job.grade(ids[0]!, 'no', { reviewer: 'second' })
  await job.grade(ids[0]!, 'no', { settles: { reason: 'It is wrong.' } })
  await job.grade(ids[1]!, 'yes')
  await withdrawAudit(store, job.id, 'good')
  const [before, grades] = [await resultsOf(job), await listGrades(store, job.id)]
  expect(before).toMatchObject({ graded: 2, agents: [{ is_random: true, people: { score: 0.5 } }] })
  const folder = join(store.home, 'copied')
  await exportJobFolder(store, job.job, folder)

  await deleteJob(store, job.id)
  expect(await importRuns(store, [folder])).toMatchObject({ warnings: [] })
  expect([await resultsOf(job), await countAwaitingReview(store)]).toEqual([before, 0])

  const other = await storeJobToAudit(suite, 'elsewhere', tasksOf(4))
  expect(await adoptGrades(other.store, other.id, grades)).toEqual({ added: 4, clashes: [] })
  expect(await adoptGrades(other.store, other.id, grades)).toEqual({ added: 0, clashes: [] })
  expect([(await resultsOf(other)).agents, await countAwaitingReview(other.store)]).toEqual([
    before.agents,
    0,
  ])
})

it("another store's grades do not count under an audit that only shares their audit's name", async () => {
  const [ours, theirs] = [
    await storeJobToAudit(suite, 'polite', tasksOf(1)),
    await storeJobToAudit(suite, 'rude', tasksOf(1)),
  ]
  await ours.send({ rubric: { ...RUBRIC, instructions: 'Is it polite?' } })
  await theirs.send({ rubric: { ...RUBRIC, instructions: 'Is it rude?' } })
  await theirs.grade(theirs.ids[0]!, 'yes')
  expect(await adoptGrades(ours.store, ours.id, await listGrades(theirs.store, theirs.id))).toEqual({
    added: 0,
    clashes: [expect.stringContaining('differs in its instructions')],
  })
})
