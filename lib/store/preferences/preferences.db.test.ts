import { join } from 'node:path'
import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { wordPreference } from '@/lib/results/compare/preference-words'
import { scanLocally } from '@/lib/runner/scan/local-scan'
import { planPairScan } from '@/lib/runner/scan/plan-scan'
import { storeJobToAudit, tasksOf } from '@/test/audited-job'
import { composeJob } from '@/test/compose/job'
import { mockModels, says } from '@/test/mocks/model'
import { storeForSuite } from '@/test/store'
import { withdrawAudit } from '../audits/withdraw-audit'
import { getComparison } from '../compare/load-jobs'
import { exportJobFolder } from '../export/export-job'
import { FolderSync } from '../folder-sync'
import { importRuns } from '../import/import-runs'
import { deleteJob } from '../jobs/delete-job'
import { findJobOrNull } from '../jobs/job-row'
import { createStoreRecorder } from '../recorder/store-recorder'
import { getBlindField } from '../reviews/blind/blind-reads'
import { submissionAsStored } from '../reviews/blind/sides'
import { claimReviews } from '../reviews/claims/claim-reviews'
import { findOwnReviewId, getCorrection } from '../reviews/get-correction'
import { countAwaitingReview } from '../reviews/queue/open-reviews'
import { submitReview } from '../reviews/submit-review'
import { listScans } from '../scans/get-scan-report'
import { openScanSource } from '../scans/scan-source'
import { getScanPreference, selectPairsToScan } from './pair-scans'
import { requestPreferences } from './request-preferences'

const suite = storeForSuite()
const question = 'Which is kinder?'
const answersOf = (agent: string, count: number) =>
  tasksOf(count, (index) => ({ agent, text: `${agent} says ${index}` }))
const preferencesOf = async (store, ids: string[], query = {}) =>
  (await getComparison(store, ids, query)).benchmarks[0]!.preferences

const word = (preference) => wordPreference(preference, preference).join(' ')

/** A Job with the same episodes, as a rescore has them. */
async function storeCopy(of, trials, origin = of) {
  const copy = composeJob(`copy of ${of.job.name}`, trials)
  copy.job.link = { kind: 'rescore', job_id: of.id, trial_id: null }
  const ends = copy.steps.filter((step) => step.type === 'finish_execution')
  for (const [index, { result }] of ends.entries())
    result.carried_from = { job_id: origin.id, trial_id: origin.ids[index] }
  await recordAll(createStoreRecorder(of.store, copy.id), copy.steps)
  return { ...copy, store: of.store }
}

/** Works through the queue as a reviewer does, who picks the answer of the Agent that `choose` names. */
async function pickAll(store, choose: (task: string) => string) {
  const shown = []
  for (;;) {
    const { current } = await claimReviews(store, { reviewer: 'first', skipped: [] })
    if (!current) return shown
    const side = current.works.findIndex(({ answer }) => answer.startsWith(choose(current.task.name)))
    const grade = {
      trial_id: current.trial_id,
      verifier_name: current.verifier.name,
      reviewer: 'first',
      feedback: '',
    }
    await submitReview(
      store,
      await submissionAsStored(store, { ...grade, scores: { better: ['left', 'right'][side] ?? 'tie' } }),
    )
    shown.push(current)
  }
}

it("people's picks are blind, on drawn sides, and give the known verdict", async () => {
  const broken = { task: 'broken', error: 'harness_failed' as const }
  const job = await storeJobToAudit(suite, 'PLANTED', [
    ...answersOf('old', 16),
    ...answersOf('new', 16),
    { ...broken, agent: 'old' },
    { task: 'broken', agent: 'new' },
  ])
  const { store } = job
  const request = { job_ids: [job.id], query: {}, question, sample: 6 }
  expect(await requestPreferences(store, request)).toMatchObject({ sent: 6, pairs: 16, shared_tasks: 17 })
  expect(await requestPreferences(store, request)).toMatchObject({ sent: 0, name: 'Which is better?' })
  const shown = await pickAll(store, () => 'new')
  expect(await preferencesOf(store, [job.id])).toMatchObject([
    {
      candidate: 'new',
      wins: 6,
      delta: 1,
      interval: [expect.closeTo(0.2917, 4), 1],
      p_value: 0.03125,
      verdict: 'better',
    },
  ])
  expect(await preferencesOf(store, [job.id], { baseline: 'new' })).toMatchObject([
    { candidate: 'old', losses: 6, verdict: 'worse' },
  ])

  await requestPreferences(store, { ...request, sample: undefined })
  shown.push(...(await pickAll(store, () => 'nobody')))
  expect(await preferencesOf(store, [job.id])).toMatchObject([{ tasks: 16, ties: 10 }])
  expect(new Set(shown.map(({ works }) => works[0].answer.slice(0, 3)))).toEqual(new Set(['old', 'new']))
  const { trial_id, works, ...rest } = shown[0]!
  expect(JSON.stringify([rest, works.map(({ id }) => id)])).not.toMatch(/PLANTED|"new"|"old"|"this"|trl_/)
  expect(await getBlindField(store, works[1]!.id, 'answer')).toBe(works[1]!.answer)
  await expect(getBlindField(store, trial_id, 'answer')).rejects.toThrow(/under no human Verifier/)

  const review_id = (await findOwnReviewId(store, { trial_id, verifier_name: rest.verifier.name }, 'first'))!
  const { review } = (await getCorrection(store, { reviewer: 'first', review_id }))!
  expect(review.scores).toEqual({ better: works[0].answer.startsWith('new') ? 'left' : 'right' })
})

it('a selection never joins a random sample, and is never given out as one', async () => {
  const isHard = (task: string) => Number(task.slice(5)) < 6
  const trials = [...answersOf('old', 20), ...answersOf('new', 20)]
  const { store, id } = await storeJobToAudit(
    suite,
    'tagged',
    trials.map((trial) => ({ ...trial, tags: isHard(trial.task) ? ['hard'] : [] })),
  )
  const ask = (query, sample?: number) =>
    requestPreferences(store, { job_ids: [id], query, question, sample })
  const pick = () => pickAll(store, (task) => (isHard(task) ? 'old' : 'new'))
  await ask({ tag: 'hard' })
  await pick()
  expect(word((await preferencesOf(store, [id]))[0])).toMatch(
    /^On the Tasks tagged “hard”, asked “Which is kinder\?”, people prefer old to new\./,
  )
  expect(await preferencesOf(store, [id], { tag: 'hard' })).toMatchObject([{ is_random: true, losses: 6 }])

  const name = 'Which is better? 2'
  expect(await ask({}, 8)).toMatchObject({ name, sent: 8, already_sent: 0 })
  const [open] = (await claimReviews(store, { reviewer: 'first', skipped: [] })).current!.works
  await withdrawAudit(store, id, name)
  expect(await getBlindField(store, open.id, 'answer')).toBe(open.answer)
  expect(await ask({}, 7)).toMatchObject({ name, sent: 7 })
  expect(await ask({ tag: 'hard' })).toMatchObject({ name: 'Which is better?', sent: 0 })
  await pick()
  expect(await preferencesOf(store, [id])).toMatchObject([
    { is_random: false, tag: 'hard', tasks: 6 },
    { is_random: true, tag: null, tasks: 7 },
  ])

  expect(await ask({})).toMatchObject({ name, sent: 13 })
  await pick()
  const { benchmarks, corrected } = await getComparison(store, [id])
  expect(benchmarks[0]!.preferences[1]).toMatchObject({ is_random: true, wins: 14, losses: 6 })
  // A share of the wins is not a score that people gave.
  expect(corrected).toEqual([])
})

it('Tasks that finished first are no sample until the rest are picked too', async () => {
  const { id, steps, trials } = composeJob('running', [...answersOf('old', 9), ...answersOf('new', 9)])
  const store = { ...suite, projectId: 'running' }
  const half = steps.findIndex((step) => 'trial_id' in step && step.trial_id === trials[14]!.id)
  const request = { job_ids: [id], query: {}, question }
  await recordAll(createStoreRecorder(store, id), steps.slice(0, half))
  await requestPreferences(store, request)
  await pickAll(store, () => 'new')
  await recordAll(createStoreRecorder(store, id), steps.slice(half))
  expect(await requestPreferences(store, request)).toMatchObject({ already_sent: 5, sent: 4 })
  expect(word((await preferencesOf(store, [id]))[0])).toMatch(/^On Tasks that are not a random sample/)

  await pickAll(store, () => 'nobody')
  const [whole] = await preferencesOf(store, [id])
  // Five wins of five give p = 2 / 32.
  expect(whole).toMatchObject({ is_random: true, wins: 5, ties: 4, p_value: 0.0625 })
  expect(word(whole)).toMatch(/no clear preference.*interval \+.*too few Tasks differ/)
})

it('a Task that a side has nothing to read on leaves no gap in a sample', async () => {
  const withEmpty = (agent: string, empty: number[]) =>
    answersOf(agent, 8).map((trial, index) =>
      empty.includes(index) ? { ...trial, text: '', unrecorded: true } : trial,
    )
  const old = withEmpty('old', [0, 1])
  const before = await storeJobToAudit(suite, 'baseline with gaps', old, 'gaps')
  const after = await storeJobToAudit(suite, 'candidate with gaps', withEmpty('new', [2, 3]), 'gaps')
  const { store } = before
  const copy = await storeCopy(before, old)
  const request = { job_ids: [copy.id, after.id], query: {}, question }
  expect(await requestPreferences(store, request)).toMatchObject({ shared_tasks: 8, sent: 4 })
  await pickAll(store, () => 'new')
  for (const { id } of [before, copy])
    expect(await preferencesOf(store, [id, after.id])).toMatchObject([{ wins: 4, is_random: true }])
})

it('picks stand against any Job that holds the same episodes, and against no other', async () => {
  const [old, next] = [answersOf('old', 3), answersOf('new', 3)]
  const before = await storeJobToAudit(suite, 'baseline', old, 'copies')
  const after = await storeJobToAudit(suite, 'candidate', next, 'copies')
  const rerun = await storeJobToAudit(suite, 'rerun', old, 'copies')
  const { store } = before
  const first = await storeCopy(before, old)
  const second = await storeCopy(first, old, before)
  await requestPreferences(store, { job_ids: [first.id, after.id], query: {}, question })
  await pickAll(store, () => 'new')
  for (const { id, trials } of [before, first, second]) {
    const [found] = await preferencesOf(store, [id, after.id])
    expect(found).toMatchObject({ wins: 3, is_random: true, baseline_job_id: id })
    expect(trials.map((trial) => trial.id)).toContain(found!.examples[0]!.baseline_trial_id)
  }
  expect(await preferencesOf(store, [after.id, second.id])).toMatchObject([{ losses: 3 }])
  expect(await preferencesOf(store, [rerun.id, after.id])).toEqual([])
})

it('a pair across two Jobs waits only while both are here, and its picks outlast an export', async () => {
  const [before, after] = [
    await storeJobToAudit(suite, 'before', answersOf('a', 3), 'both'),
    await storeJobToAudit(suite, 'after', answersOf('b', 3), 'both'),
  ]
  const request = { job_ids: [before.id, after.id], query: {}, question, sample: 2 }
  await requestPreferences(after.store, request)
  await pickAll(after.store, () => 'b')
  await requestPreferences(after.store, { ...request, sample: 3 })
  const folders = [before, after].map(({ id }) => join(suite.home, `export-${id}`))
  for (const [index, { job }] of [before, after].entries())
    await exportJobFolder(after.store, job, folders[index]!)
  await deleteJob(after.store, before.id)
  expect(await countAwaitingReview(after.store)).toBe(0)

  const store = { ...suite, projectId: 'another' }
  await importRuns(store, [folders[1]!])
  expect(await countAwaitingReview(store)).toBe(0)
  await importRuns(store, [folders[0]!])
  expect(await countAwaitingReview(store)).toBe(1)
  expect(await preferencesOf(store, ['before', 'after'])).toMatchObject([
    { candidate: 'b', wins: 2, waiting: 1 },
  ])
})

it('a judge is asked in both orders, a pick that follows the order is a tie, and it is held against people', async () => {
  const [before, after] = [
    await storeJobToAudit(suite, 'first run', answersOf('old', 8), suite.projectId),
    await storeJobToAudit(suite, 'second run', answersOf('new', 8), suite.projectId),
  ]
  const { requests } = await mockModels(({ messages }) => {
    const [, agent, task] = /final_answer: "(\w+) says (\d)/.exec(String(messages[1]!.content))!
    const pick = Number(task) < 2 || agent === 'new' ? 'first' : 'second'
    return says(JSON.stringify({ explanation: 'Kinder.', pick }))
  })
  const request = { job_ids: [before.id, after.id], query: {}, question }
  await requestPreferences(suite, request)
  await pickAll(suite, (task) => (task === 'task-0' ? 'nobody' : 'new'))
  const scan = planPairScan(await selectPairsToScan(suite, request), 'openai/judge', null)
  await scanLocally(scan, { settings: suite, source: await openScanSource(suite, scan.job) })
  await new FolderSync(suite, () => {}).catchUp()

  expect(requests).toHaveLength(16)
  expect(JSON.stringify(requests.map(({ messages }) => messages))).not.toMatch(/test\/model|verifier: /)
  const picks = {
    wins: 6,
    ties: 2,
    changed_with_order: 2,
    verdict: 'better',
    agreement: [{ tasks: 8, agreed: 7, kappa: 0.6 }],
  }
  expect(await getScanPreference(suite, scan.job)).toMatchObject(picks)
  expect(await preferencesOf(suite, request.job_ids)).toMatchObject([{ judge: null, wins: 7 }, picks])
  const rescored = await storeCopy(after, answersOf('new', 8))
  expect(await preferencesOf(suite, [before.id, rescored.id])).toMatchObject([{ wins: 6, is_random: true }])
  expect(await listScans(suite, after.id)).toEqual([])
  await deleteJob(suite, before.id)
  expect(await findJobOrNull(suite, scan.job.id)).toBeNull()
})
