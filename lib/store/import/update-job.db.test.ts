import { join } from 'node:path'
import { eq } from 'drizzle-orm'
import { expect, test } from 'vitest'
import { annotations } from '@/db/schema'
import { harborJob, harborTrial } from '@/test/compose/foreign-runs'
import { header, sample } from '@/test/compose/inspect'
import { langfuseTrace, observation } from '@/test/compose/traces'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { requestAudit } from '../audits/request-audit'
import { exportJobFolder } from '../export/export-job'
import { deleteJob } from '../jobs/delete-job'
import { getJob, getJobReport } from '../jobs/get-job'
import { submitReview } from '../reviews/submit-review'
import { getTrial } from '../trials/get-trial'
import { importRuns } from './import-runs'

const store = storeForSuite()

/** `name` is the file or folder to import, among `files`. */
async function importFiles(files, name = '.') {
  const { jobs, warnings } = await importRuns(store, [join(temporaryFolder(files), name)])
  return { ...(await getJobReport(store, jobs[0].id)), warnings }
}

const inFolder = (files, name) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${name}/${path}`, content]))
const importJob = (id, trials, { name = 'job', finished = true } = {}) =>
  importFiles(inFolder(harborJob(id, trials, { finished }), name), name)

test('parts and the whole, in any order, end as the whole', async () => {
  const trial = (name, minute, more = {}) =>
    harborTrial(name, { jobId: 'parts', minute, reward: minute % 2, ...more })
  const trials = [trial('sort__a', 1), trial('sort__b', 2), trial('count__c', 3)]
  const whole = harborJob('parts', trials)
  whole['result.json'].stats = { n_input_tokens: 120 }
  const copies = {
    whole: () => importFiles(inFolder(whole, 'job'), 'job'),
    lone: () => importFiles(trials[1], 'sort__b'),
    some: () => importFiles({ ...trials[0], ...trials[2] }),
    bare: () => importFiles(Object.assign({}, ...trials)),
    early: () => importJob('parts', [trial('sort__a', 1, { hasResult: false })], { finished: false }),
  }
  const endings = []
  for (const order of [
    'whole',
    'whole lone bare early some',
    'lone some whole',
    'lone early whole lone',
    'early bare whole',
  ]) {
    let report
    for (const name of order.split(' ')) report = await copies[name]()
    const { plan, created_at, finished_at } = await getJob(store, report.id)
    const trials = report.trials.toSorted((a, b) => a.id.localeCompare(b.id))
    endings.push({ ...report, warnings: [], trials, plan, created_at, finished_at })
    await deleteJob(store, report.id)
  }
  expect(endings[0]).toMatchObject({
    name: 'parts',
    plan: { attempts: 2 },
    source: { figures: [{ value: 120 }] },
  })
  for (const ending of endings) expect(ending).toEqual(endings[0])
})

test('two parts number their attempts apart, and a part of a known whole is partial', async () => {
  const [first, second] = ['sort__a', 'sort__b'].map((name) => harborTrial(name, { jobId: 'two' }))
  await importFiles(first)
  const both = await importFiles(second)
  expect(both.trials.map(({ attempt }) => attempt)).toEqual([1, 2])
  expect((await getJob(store, both.id)).plan.attempts).toBe(2)
  const { 'result.json': summary } = harborJob('cut', [first, second])
  expect(await importFiles({ 'result.json': summary, ...first })).toMatchObject({ partial: true })
})

const done = harborTrial('sort__a')
const open = harborTrial('sort__a', { hasResult: false })
const retold = JSON.parse(JSON.stringify(done).replace(/"message":"/g, '"message":"Again: '))
test.each([
  ['scored again', done, harborTrial('sort__a', { reward: 0 }), 0],
  [
    'scored by another name',
    done,
    harborTrial('sort__a', { result: { verifier_result: { rewards: { strict: 0 } } } }),
    0,
  ],
  [
    'retried after an error',
    harborTrial('sort__a', { reward: null, exception: 'Oops' }),
    harborTrial('sort__a', { minute: 2 }),
    1,
  ],
  ['retried while it was under way', open, retold, 1],
  ['retried under a new name', done, harborTrial('sort__b', { minute: 2, reward: 0 }), 0],
])('a Trial that its source has %s is brought up to date, once', async (name, before, after, score) => {
  const first = await importJob(name, [before], { finished: before !== open })
  const updated = await importJob(name, [after])
  expect(updated).toMatchObject({
    status: 'succeeded',
    trials: [{ id: first.trials[0].id, attempt: 1, score }],
    usage: { agent: { input_tokens: 40 } },
    warnings: [expect.stringContaining('changed 1 Trial')],
  })
  expect(await importJob(name, [after])).toEqual({ ...updated, warnings: [] })
  expect(await importJob(name, [before], { name: 'backup', finished: before !== open })).toEqual({
    ...updated,
    warnings: [expect.stringContaining('earlier version of 1 Trial')],
  })
  expect(await getTrial(store, first.trials[0].id)).toMatchObject({
    trial: { superseded: 1 },
    executions: [{ record_count: 3 }, { record_count: 3, selected: true }],
  })
})

test('a Trial that a whole run no longer has is kept, and does not count', async () => {
  const kept = harborTrial('count__b', { reward: 0 })
  await importJob('dropped', [done, kept])
  const updated = await importJob('dropped', [kept])
  expect(updated).toMatchObject({
    partial: false,
    agents: [{ score: 0, outcomes: { scored: 1, unscored: 1 } }],
    warnings: [expect.stringContaining('dropped 1 Trial')],
  })
  expect(await importJob('dropped', [kept])).toEqual({ ...updated, warnings: [] })
})

test('an update keeps the grades, and an export has its history', async () => {
  const importLog = (fields) =>
    importFiles(
      {
        'log.json': header({
          status: 'cancelled',
          samples: [sample(1, fields), sample(2, { scores: { match: { value: 'I' } } })],
        }),
      },
      'log.json',
    )
  const { id, trials } = await importLog({})
  const criteria = [{ name: 'tone', description: '', weight: 1, min_score: 1, max_score: 5 }]
  const rubric = { name: 'manners', instructions: 'Be fair.', criteria, minimum: 0.5 }
  await requestAudit(store, { job: id, filter: {}, rubric, reviewers: 1 })
  const trial_id = trials[0].id
  await submitReview(store, {
    trial_id,
    verifier_name: 'manners',
    reviewer: 'Ana',
    scores: { tone: 5 },
    feedback: '',
  })

  const invalidated = await importLog({ invalidation: { author: 'Bo', reason: 'The key leaked.' } })
  expect(invalidated.agents[0].score).toBe(0)
  expect(invalidated.trials[0]).toMatchObject({
    outcome: 'unscored',
    reason: expect.stringMatching(/Bo.*leaked/),
  })
  const { warnings, ...restored } = await importLog({})
  expect(restored).toMatchObject({ status: 'cancelled', agents: [{ score: 0.5 }] })

  const detailOf = async () => {
    const { trial, executions, reviews } = await getTrial(store, trial_id)
    return { superseded: trial.superseded, executions, reviews }
  }
  const detail = await detailOf()
  expect(detail).toMatchObject({ superseded: 2, reviews: [{ reviewer: 'Ana' }] })
  const folder = join(temporaryFolder(), 'export')
  await exportJobFolder(store, (await getJob(store, id)).plan, folder)
  await deleteJob(store, id)
  expect((await importRuns(store, [folder])).warnings).toEqual([])
  expect([await getJobReport(store, id), await detailOf()]).toEqual([restored, detail])
})

test("a trace's category is brought up to date", async () => {
  const importWith = (stringValue) => {
    const scores = [{ id: 's', traceId: 'tone', name: 'tone', dataType: 'CATEGORICAL', stringValue }]
    const observations = [observation('o', { traceId: 'tone' })]
    return importFiles({ 'a.json': langfuseTrace({ id: 'tone', observations, scores }) })
  }
  await importWith('rude')
  const { id, warnings } = await importWith('polite')
  const labels = await store.db.select().from(annotations).where(eq(annotations.job_id, id))
  expect(labels.map(({ text }) => text)).toEqual(['tone: polite'])
  expect(warnings).toEqual([expect.stringContaining('has changed 1 Trial')])
  expect((await importWith('polite')).warnings).toEqual([])
})

test('a trace keeps its calls, whether its bare row comes before them or after', async () => {
  const { observations, ...bare } = langfuseTrace({ id: 'bare', scores: [], latency: 600 })
  const whole = { ...bare, observations: [observation('o', { traceId: 'bare' })] }
  const calls = []
  for (const copy of [bare, whole, bare])
    calls.push((await importFiles({ 'a.json': copy })).usage.agent.calls)
  expect(calls).toEqual([0, 1, 1])
})
