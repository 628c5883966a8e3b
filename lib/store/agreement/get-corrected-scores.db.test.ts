import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { leadingCorrections } from '@/lib/results/agreement/corrected-words'
import { warnOfSelection } from '@/lib/results/agreement/wording'
import { storeJobToAudit, tasksOf } from '@/test/audited-job'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { withdrawAudit } from '../audits/withdraw-audit'
import { getComparison } from '../compare/load-jobs'
import { getJobReport } from '../jobs/get-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import { adoptGrades } from '../reviews/adopt-grades'
import { listGrades } from '../reviews/list-grades'

const suite = storeForSuite()
const correctedOf = async ({ store, id }) => (await getJobReport(store, id)).corrected

it('gives the known value on the Job and in a comparison, from 20 random grades on', async () => {
  const job = await storeJobToAudit(
    suite,
    'lenient',
    tasksOf(200, (index) => ({ score: Number(index < 150) })),
  )
  const passed = new Set(job.ids.slice(0, 150))
  let seed = 0
  const draw = (is_preview: boolean) => job.send({ sample: 40, seed: String(seed), is_preview })
  while ((await draw(true)).trial_ids.filter((id) => passed.has(id)).length !== 30) seed += 1
  const { trial_ids, is_random } = await draw(false)
  for (const [index, id] of trial_ids.entries()) {
    if (index === 19) expect(await correctedOf(job)).toEqual([])
    await job.grade(id, index < 26 ? 'yes' : 'no')
  }
  const known = {
    agent: 'agent',
    verifier: 'check',
    audit: 'good',
    graded: 40,
    score: expect.closeTo(0.65, 9),
    interval: [expect.closeTo(0.5334, 4), expect.closeTo(0.7761, 4)],
  }
  expect([is_random, await correctedOf(job)]).toMatchObject([true, [known]])
  expect((await getComparison(job.store, [job.id])).corrected).toMatchObject([known])
})

it('takes no sample of which people graded the failures first, and says so', async () => {
  const trials = tasksOf(50, (index) => ({ score: Number(index >= 20) }))
  const job = await storeJobToAudit(suite, 'picked', trials)
  await job.send()
  for (const id of job.ids.slice(0, 20)) await job.grade(id, 'yes')
  await withdrawAudit(job.store, job.id, 'good')
  const report = await getJobReport(job.store, job.id)
  expect(report).toMatchObject({ corrected: [], reviews: [{ agents: [{ is_random: false }] }] })
  expect(warnOfSelection(report.reviews![0]!)).toContain('not a random sample')
})

it('takes no audit that holds chosen Trials, until all of the Trials are graded', async () => {
  const trials = tasksOf(26, (index) => ({ score: Number(index > 1) }))
  const job = await storeJobToAudit(suite, 'chosen', trials)
  const chosen = await job.send({ filter: { verdict: 'failed' } })
  const toppedUp = await job.send({ sample: 24 })
  for (const id of [...chosen.trial_ids, ...toppedUp.trial_ids]) await job.grade(id, 'yes')
  expect([chosen.is_random, toppedUp.is_random, await correctedOf(job)]).toEqual([false, false, []])

  const rest = await job.send()
  expect([rest.is_random, await correctedOf(job)]).toEqual([false, []])
  for (const id of rest.trial_ids) await job.grade(id, 'yes')
  expect(await correctedOf(job)).toMatchObject([{ graded: 26, score: expect.closeTo(1, 9) }])
})

it('takes no Trials that were withdrawn from a sample and then sent by a filter, in any copy of the Job', async () => {
  const trials = tasksOf(24, (index) => ({ score: Number(index >= 20) }))
  const [job, copy] = [
    await storeJobToAudit(suite, 'resent', trials),
    await storeJobToAudit(suite, 'copy', trials),
  ]
  await job.send()
  const sampled = await listGrades(job.store, job.id)
  await withdrawAudit(job.store, job.id, 'good')
  for (const id of (await job.send({ filter: { verdict: 'failed' } })).trial_ids) await job.grade(id, 'yes')
  for (const grades of [sampled, await listGrades(job.store, job.id), sampled])
    await adoptGrades(copy.store, copy.id, grades)
  expect([await correctedOf(job), await correctedOf(copy)]).toEqual([[], []])
})

it('takes no sample that was drawn before the Agent had all of its Trials', async () => {
  const job = await storeJobToAudit(suite, 'grown', tasksOf(20))
  for (const id of (await job.send({ filter: { agent: 'agent' } })).trial_ids) await job.grade(id, 'yes')
  expect(await correctedOf(job)).toMatchObject([{ score: 1 }])
  const { steps } = composeJob('grown', tasksOf(25))
  const resumed = { type: 'heartbeat' as const, run: 1, at: new Date().toISOString(), runner: null }
  await recordAll(createStoreRecorder(job.store, job.id), [resumed, ...steps])
  expect(await correctedOf(job)).toEqual([])
})

it("leaves an Agent's failures on other Tasks out of a Verifier that checks only some", async () => {
  const crashed = (index: number) => (index >= 20 ? { error: 'harness_failed' as const } : {})
  const job = await storeJobToAudit(suite, 'tagged', tasksOf(30, crashed))
  for (const step of job.steps)
    if (step.type === 'plan_trials') for (const task of step.tasks.slice(25)) task.verifiers = []
  await recordAll(createStoreRecorder(job.store, job.id), job.steps)
  for (const each of (await job.send()).trial_ids) await job.grade(each, 'yes')
  const corrected = await correctedOf(job)
  expect(corrected).toMatchObject([{ tasks: 25, verifier_score: 0.8, score: 0.8, own_tasks_only: true }])
  const whole = { ...corrected[0]!, verifier: 'whole', own_tasks_only: undefined }
  expect(leadingCorrections([{ ...corrected[0]!, is_judge: true }, whole])).toEqual([whole])
})
