import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { requestAudit } from '@/lib/store/audits/request-audit'
import { withdrawAudit } from '@/lib/store/audits/withdraw-audit'
import { getComparison } from '@/lib/store/compare/load-jobs'
import { exportJobFolder } from '@/lib/store/export/export-job'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findCurrentPlan } from '@/lib/store/jobs/job-row'
import { requestPreferences } from '@/lib/store/preferences/request-preferences'
import { adoptGrades } from '@/lib/store/reviews/adopt-grades'
import { listGrades } from '@/lib/store/reviews/list-grades'
import { countAwaitingReview } from '@/lib/store/reviews/queue/open-reviews'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { RUBRIC } from '@/test/audited-job'
import { runCli } from '@/test/cli'
import { contentsOf, hostedForSuite } from '@/test/hosted'
import { grade } from '@/test/review-jobs'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

const a = hostedForSuite()
let local: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (local = await createTestStore()))
afterAll(() => local.cleanUp())

async function cli({ token }, ...args: string[]) {
  const env = { TRIALBOOK_URL: a.url, TRIALBOOK_TOKEN: token }
  const { stdout, stderr } = await runCli({ ...local.settings, env }, [...args, '--json'])
  expect(stdout, stderr).not.toBe('')
  return { ...JSON.parse(stdout), stderr }
}

async function published(reviewers: number) {
  const source = `export default { tasks: ['a', 'b'].map((name) => ({ name, input: name })),
    agents: [{ name: 'echo', modelFree: true, harness: () => 'Hi' }],
    verifiers: [{ name: 'person', human: 'Grade it.', reviewers: ${reviewers},
      criteria: [{ name: 'quality', description: '', range: [1, 5] }] }] }`
  const file = join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts')
  const job = await cli(a, 'run', file)
  const inA = await getJobReport(a.store, (await cli(a, 'job', 'record', job.id)).id)
  return { file, job, inA }
}

function textOf(folder: string): string {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n')
}

async function exported(id: string) {
  const out = join(temporaryFolder(), 'out')
  const { stderr } = await cli(a, 'job', 'export', id, '--out', out)
  return { stderr, text: textOf(out) }
}

const OF_A = { reviewer: 'ONLY-A', feedback: 'ONLY-A' }

test("one project's reviews and audits reach no other, by a record, a grade, a rescore or an export", async () => {
  const { file, job, inA } = await published(1)
  const b = a.other
  await cli(b, 'job', 'record', job.id)
  await submitReview(a.store, grade(inA.trials[0].id, OF_A))
  await requestAudit(a.store, { job: inA.id, filter: {}, rubric: 'person', name: 'ONLY-A', reviewers: 1 })
  expect((await cli(a, 'job', 'show', job.id)).trials[0].score).toBe(0.5)

  const submit = (trial, ...flags) => cli(b, 'review', 'submit', trial.id, '--score', '5', ...flags)
  await submit(job.trials[0], '--verifier', 'person', '--reviewer', 'ONLY-A', '--correct', 'A slip.')
  await submit(job.trials[1], '--verifier', 'ONLY-A', '--reviewer', 'here')
  await submit(job.trials[1], '--verifier', 'person', '--reviewer', 'here')
  const rescored = await cli(a, 'job', 'rescore', job.id, file)
  for (const { id } of [job, rescored]) {
    const inB = await cli(b, 'job', 'record', id)
    expect(inB.warnings).toEqual([expect.stringContaining('Left out 3 reviews and 1 audit')])
    const contents = await contentsOf(b.store, inB.id)
    expect(JSON.stringify(contents)).not.toContain('ONLY-A')
    expect(contents.report.trials.map(({ score }) => score)).toEqual([null, 1])
    const { stderr, text } = await exported(id)
    expect(stderr).toContain('Left out 3 reviews and 1 audit')
    expect(text).not.toContain('ONLY-A')
  }

  const back = await cli(a, 'job', 'record', rescored.id)
  expect(back).toMatchObject({ added: { reviews: 4 }, warnings: [] })
  expect(JSON.stringify(await listGrades(a.store, back.id))).not.toContain('taken_from')
})

test('a review that was taken without a mark stays in its project too', async () => {
  const { job, inA } = await published(1)
  await submitReview(a.store, grade(inA.trials[0].id, OF_A))
  expect((await adoptGrades(local.store, job.id, await listGrades(a.store, inA.id), inA.id)).added).toBe(1)
  expect(await cli(a.other, 'job', 'record', job.id)).toMatchObject({
    added: { reviews: 0 },
    warnings: [expect.stringContaining('Left out 1 review:')],
  })
})

test('a withheld review is in no reply, export or recorded Job until the rest are in', async () => {
  const { job, inA } = await published(2)
  const trial = inA.trials[0].id
  await submitReview(a.store, grade(trial, { feedback: 'WITHHELD' }))
  const call = async (path: string, body?: unknown) => {
    const headers = { authorization: `Bearer ${a.token}`, 'content-type': 'application/json' }
    const sent = body ? { method: 'POST', body: JSON.stringify(body) } : {}
    const reply = await fetch(`${a.url}/api/v1${path}`, { headers, ...sent })
    expect(reply.status).toBe(200)
    return reply.text()
  }
  async function exportFor(viewer: string) {
    const folder = temporaryFolder()
    await exportJobFolder(a.store, await findCurrentPlan(a.store, inA.id), folder, { viewer })
    return textOf(folder)
  }
  const readAll = async () => [
    await call(`/jobs/${inA.id}/grades?reviewer=first`),
    await call(`/trials/${trial}?reviewer=first`),
    await call(`/trials/${trial}/review-requests`),
    await exportFor('second'),
    JSON.stringify(await cli(a, 'trial', 'show', job.trials[0].id)),
  ]
  for (const text of await readAll()) expect(text).not.toContain('WITHHELD')
  expect(JSON.stringify(await listGrades(local.store, job.id))).not.toContain('WITHHELD')
  expect(await exportFor('first')).toContain('WITHHELD')

  const grades = await listGrades(a.store, inA.id)
  Object.assign(grades.items[0].reviews[0], { scores: { quality: 1 }, feedback: '' })
  expect(JSON.parse(await call(`/jobs/${inA.id}/grades`, grades)).clashes).toEqual([
    expect.stringMatching(/\(quality 1\) is left out\. Their earlier grade stands\.$/),
  ])

  await submitReview(a.store, grade(trial, { reviewer: 'second' }))
  for (const text of await readAll()) expect(text).toContain('WITHHELD')
})

test('picks between two Jobs are found on both sides, wherever they were asked for and given', async () => {
  const source = (name: string) => `export default { tasks: ['a', 'b'].map((name) => ({ name, input: name })),
    agents: [{ name: '${name}', modelFree: true, harness: () => 'Hi' }] }`
  const folder = temporaryFolder({ 'old.eval.ts': source('old'), 'new.eval.ts': source('new') })
  const [before, after] = [
    await cli(a, 'run', join(folder, 'old.eval.ts')),
    await cli(a, 'run', join(folder, 'new.eval.ts')),
  ]
  const record = ({ id }) => cli(a, 'job', 'record', id)
  const pick = (store, { id }, verifier_name: string) =>
    submitReview(store, grade(id, { verifier_name, scores: { better: 'this' } }))
  await cli(a, 'review', 'compare', before.id, after.id, '--question', 'Here?')
  await pick(local.store, after.trials[0], 'Which is better?')
  const hosted = await getJobReport(a.store, (await record(after)).id)
  expect((await cli(a, 'job', 'show', after.id)).stderr).not.toContain('warning')
  const job_ids = [(await record(before)).id, hosted.id]
  await pick(a.store, hosted.trials[1], 'Which is better?')
  const { name } = await requestPreferences(a.store, { job_ids, query: {}, question: 'There?' })
  await pick(a.store, hosted.trials[0], name)

  const found = ({ trials: [{ id }] }) => [
    { question: 'Here?', wins: 2 },
    { question: 'There?', wins: 1, waiting: 1, examples: [{ baseline_trial_id: id }] },
  ]
  expect((await cli(a, 'compare', before.id, after.id)).preferences).toMatchObject(found(before))
  expect((await record(after)).warnings).toEqual([])
  expect((await getComparison(a.store, job_ids)).benchmarks[0]!.preferences).toMatchObject(
    found(await getJobReport(a.store, job_ids[0])),
  )
})

test('grades, corrections and withdrawals reach a rescore on both sides, wherever they were given', async () => {
  const source = `export default { tasks: ['a', 'b', 'c', 'd'].map((name) => ({ name, input: name })),
    agents: [{ name: 'echo', modelFree: true, harness: () => 'Hi' }] }`
  const folder = temporaryFolder({
    'a.eval.ts': source,
    'b.eval.ts': `export default { verifiers: [{ name: 'added', check: () => true }] }`,
  })
  const waiting = () => Promise.all([local.store, a.store].map(countAwaitingReview))
  const [here, there] = await waiting()
  const job = await cli(a, 'run', join(folder, 'a.eval.ts'))
  const inA = await getJobReport(a.store, (await cli(a, 'job', 'record', job.id)).id)
  const send = () => requestAudit(local.store, { job: job.id, filter: {}, rubric: RUBRIC, reviewers: 1 })
  const give = (store, { id }, good: string, more = {}) =>
    submitReview(store, grade(id, { verifier_name: 'good', scores: { good }, ...more }))
  const gradesOf = async (store, { id }) =>
    (await listGrades(store, id)).items.map(({ reviews }) => reviews.map(({ scores }) => scores.good).join())
  await send()
  const { review_id } = await give(local.store, job.trials[0], 'yes')
  const copy = await cli(a, 'job', 'rescore', job.id, join(folder, 'b.eval.ts'))
  await cli(a, 'job', 'record', job.id)
  const copyInA = await cli(a, 'job', 'record', copy.id)

  await give(a.store, inA.trials[0], 'no', { corrects: { review_id, reason: 'A slip.' } })
  await give(a.store, inA.trials[1], 'yes')
  await cli(a, 'review', 'submit', job.trials[2].id, '--score', 'no')
  expect(await gradesOf(a.store, copyInA)).toEqual(['yes,no', 'yes', 'no', ''])
  expect(await gradesOf(local.store, copy)).toEqual(['yes,no', 'yes', 'no', ''])

  await withdrawAudit(a.store, inA.id, 'good')
  await cli(a, 'job', 'show', job.id)
  expect(await waiting()).toEqual([here, there])

  await send()
  await cli(a, 'job', 'record', job.id)
  const unrecorded = await cli(a, 'job', 'rescore', job.id, join(folder, 'b.eval.ts'))
  expect(await cli(a, 'review', 'withdraw', unrecorded.id, 'good')).toMatchObject({ withdrawn: 1 })
  expect(await waiting()).toEqual([here, there])
  expect(await cli(a, 'job', 'record', copy.id)).toMatchObject({ added: { reviews: 0 }, warnings: [] })
})

test('a withdrawal from a reuse leaves the Trials that it did not carry over in the queue', async () => {
  const source = `export default { tasks: ['a', 'b'].map((name) => ({ name, input: name })),
    agents: [{ name: 'echo', modelFree: true, harness: () => 'Hi' }] }`
  const folder = temporaryFolder({ 'a.eval.ts': source })
  const job = await cli(a, 'run', join(folder, 'a.eval.ts'))
  await cli(a, 'job', 'show', job.id)
  const before = await countAwaitingReview(local.store)
  await requestAudit(local.store, { job: job.id, filter: {}, rubric: RUBRIC, reviewers: 1 })
  const copy = await cli(a, 'run', join(folder, 'a.eval.ts'), '--reuse', job.id, '--task', 'a')
  expect(await cli(a, 'review', 'withdraw', copy.id, 'good')).toMatchObject({ withdrawn: 1 })
  expect(await countAwaitingReview(local.store)).toBe(before + 1)
})
