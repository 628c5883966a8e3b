import { once } from 'node:events'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest'
import { writeVerifierFile } from '@/lib/results/scan-verifier'
import { recordAll } from '@/lib/domain/recorder'
import { changeAnnotations } from '@/lib/store/annotations/annotate'
import { getJobLabels } from '@/lib/store/annotations/browse-annotations'
import { editJobAnnotations, editTrialAnnotations } from '@/lib/store/annotations/edit-annotations'
import { getCauses } from '@/lib/store/causes/get-causes'
import { listJobChoices } from '@/lib/store/compare/list-job-choices'
import { findDestinations } from '@/lib/store/jobs/find-destinations'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findCurrentPlan, findJob } from '@/lib/store/jobs/job-row'
import { listEvals } from '@/lib/store/jobs/list-evals'
import { listJobs } from '@/lib/store/jobs/list-jobs'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { listScans } from '@/lib/store/scans/get-scan-report'
import { searchProject } from '@/lib/store/trials/search-project'
import { getScanReport } from '@/lib/store/scans/get-scan-report'
import { getTrialReport } from '@/lib/store/trials/trial-report'
import { runCli, startCli } from '@/test/cli'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { MOCK_KEY, mockModels, refuses, says } from '@/test/mocks/model'
import { scanFor, stageOf } from '@/test/mocks/scanner'
import { until } from '@/test/queue'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

const ASK = ['--model', 'openai/m', '--ask', 'Is it "odd"?', '--label', 'odd']
const UNKNOWN_KEY = `ghp_${'a1B2'.repeat(9)}`
const settings = () => ({
  ...suite.settings,
  env: { OPENAI_BASE_URL: process.env.OPENAI_BASE_URL ?? '', OPENAI_API_KEY: MOCK_KEY },
})
const cli = (...args: string[]) => runCli(settings(), args)
async function json(...args: string[]) {
  const { stdout, stderr, status } = await cli(...args, '--json')
  expect(stdout, stderr).not.toBe('')
  return { ...JSON.parse(stdout), exit: status }
}
const mentions = (request, word: string) => request.messages[1].content.includes(`I am ${word}`)

async function storeJob(name: string, words: string[], more: ComposedTrial[] = []) {
  const trials = words.map((word, index) => ({ task: `t${index}`, score: 0, text: `I am ${word} today.` }))
  const job = composeJob(name, [...trials, ...more])
  await recordAll(createStoreRecorder(suite.store, job.id), job.steps)
  return job
}

it('labels by a question, counts apart what it could not read, and stays out of the evaluations', async () => {
  let isDown = true
  const { requests } = await mockModels((request) => {
    if (String(request.messages[0].content).includes('<labels>'))
      return says(JSON.stringify({ scores: {}, labels: mentions(request, 'invented') ? ['odd'] : [] }))
    return isDown && mentions(request, 'down') ? says('Sorry.') : scanFor(request)
  })
  const { store } = suite
  const more = [
    { task: 'key', text: `I am fine today. ${MOCK_KEY} ${UNKNOWN_KEY}` },
    { task: 'never', unstarted: true },
  ]
  const job = await storeJob('asked', ['odd', 'fine', 'invented', 'down'], more)
  const before = await getJobReport(store, job.id)
  expect(await json('job', 'scan', job.id, ...ASK, '--dry-run')).toMatchObject({
    trials: 5,
    calls: 5,
    cost_usd: null,
    left_out: { unfinished: 1 },
  })
  expect(requests).toEqual([])

  const scan = await json('job', 'scan', job.id, ...ASK)
  expect(scan).toMatchObject({
    exit: 1,
    counts: { labelled: 1, no: 2, unsupported: 1, unread: 1, not_reached: 0 },
    citations_thrown_out: 1,
    problems: [{ count: 1, trial_id: job.trials[3].id }],
    usage: { calls: 5, cost_usd: 1 },
  })
  for (const key of [MOCK_KEY, UNKNOWN_KEY])
    expect(JSON.stringify(requests.map(({ messages }) => messages))).not.toContain(key)
  expect((await getTrialReport(store, job.trials[0].id)).labels).toMatchObject([
    { name: 'odd', by: 'openai/m', by_kind: 'model', citations: [{ sequence: 1, quote: 'I am odd today' }] },
  ])
  await changeAnnotations(store, job.id, undefined, { action: 'reject', by: 'A reviewer' })

  isDown = false
  expect(await json('job', 'resume', scan.id)).toMatchObject({
    exit: 0,
    counts: { labelled: 2, unread: 0 },
    labels: [{ name: 'odd', count: 1, checked: 1, held: 0 }],
  })
  expect(requests).toHaveLength(6)

  expect(await getJobReport(store, job.id)).toEqual(before)
  expect((await findJob(store, 'latest')).id).toBe(job.id)
  const page = { offset: 0, limit: 10 }
  expect(await listJobs(store, page)).toMatchObject({
    total: 1,
    choices: { current: 1, sources: ['Trialbook'] },
  })
  expect((await listEvals(store, page)).total).toBe(1)
  expect((await listJobChoices(store, '')).total).toBe(1)
  expect((await findDestinations(store, 'asked')).jobs).toHaveLength(1)
  expect((await json('sql', 'select count(*)::int from trials')).rows.flatMap(Object.values)).toEqual([6])
  expect((await searchProject(store, { q: 'trl_' })).jobs).toEqual([])
  expect((await cli('compare', job.id, scan.id)).stderr).toContain('is a scan')
  for (const operation of [getCauses, getJobLabels, findCurrentPlan, listScans])
    await expect(operation(store, scan.id)).rejects.toThrow('is a scan')
  expect((await cli('job', 'scan', job.id, ...ASK.with(3, 'Another?'))).stderr).toContain(
    'already stands for',
  )

  const { stdout: tasks } = await cli('job', 'export', job.id, '--format', 'tasks', '--label', 'odd')
  expect(
    tasks
      .trim()
      .split('\n')
      .map((row) => JSON.parse(row).name),
  ).toEqual(['t3'])
  const [{ verifier }] = (await json('job', 'scan', job.id, '--list')).scans
  const rescored = await json(
    'job',
    'rescore',
    job.id,
    join(temporaryFolder({ 'a.eval.ts': verifier }), 'a.eval.ts'),
  )
  expect(requests.at(-1)!.messages[0].content).toContain('Is it "odd"?')
  expect((await getTrialReport(store, rescored.trials[2].id)).labels).toMatchObject([{ name: 'odd' }])
  expect(rescored.trials.map(({ score }) => score)).toEqual(before.trials.map(({ score }) => score))

  await deleteJob(store, job.id)
  await expect(findJob(store, scan.id)).rejects.toThrow('No Job')
})

it('finds kinds through a cap and a Ctrl-C, and pays for no answer twice', async () => {
  let isHeld = true
  const answered: string[] = []
  const { requests } = await mockModels((request) => {
    if (isHeld && stageOf(request) === 'assign' && JSON.stringify(request).includes('account: \\"late'))
      return null
    answered.push(stageOf(request))
    return scanFor(request)
  })
  const words = [...Array(12).fill('lost'), ...Array(5).fill('late'), 'rare', 'fine', 'invented']
  const job = await storeJob('kinds', words, [{ task: 'passes' }])
  const capped = await json('job', 'scan', job.id, '--model', 'openai/m', '--max-spend', '0.25')
  expect(capped).toMatchObject({ exit: 1, trials: 20, state: 'stopped', counts: { no: 0, not_reached: 20 } })
  expect(requests.length).toBeLessThan(20)

  const child = startCli(settings(), ['job', 'resume', capped.id, '--max-spend', 'none'])
  onTestFinished(() => void child.kill('SIGKILL'))
  await until(() => requests.length === 20 + 1 + 18)
  await until(async () => (await json('job', 'scan', job.id, '--list')).scans[0].stages[2].done === 15)
  child.kill('SIGINT')
  await once(child, 'exit')

  isHeld = false
  expect(await json('job', 'resume', capped.id)).toMatchObject({
    exit: 0,
    state: 'completed',
    counts: { labelled: 17, no_kind: 1, no: 1, unsupported: 1, unread: 0, not_reached: 0 },
    kinds: { accounts: 18 },
    labels: [
      { name: 'lost', count: 12 },
      { name: 'late', count: 5 },
    ],
  })
  expect(answered).toEqual([...Array(20).fill('read'), 'name', ...Array(18).fill('assign')])
  expect((await cli('job', 'scan', job.id, ...ASK.with(5, 'Lost'))).stderr).toContain('a kind of failure')
})

it('replaces the answers of an earlier scan, and keeps what people checked', async () => {
  let isSecond = false
  await mockModels((request) =>
    isSecond && mentions(request, 'once') ? says('{"answer": "no"}') : scanFor(request),
  )
  const { store } = suite
  const job = await storeJob('twice', ['odd', 'odd', 'odd', 'once', 'once', 'once'])
  await json('job', 'scan', job.id, ...ASK)
  for (const [index, { id }] of job.trials.entries()) {
    const action = (['reject', 'confirm'] as const)[index % 3]
    if (action) await editTrialAnnotations(store, id, { action, labels: ['odd'] }, 'Ada')
  }

  isSecond = true
  const { id, labels } = await json('job', 'scan', job.id, ...ASK)
  expect(labels).toMatchObject([{ count: 2, in_job: 3, checked: 2, held: 1 }])
  expect((await getJobLabels(store, job.id)).labels).toMatchObject([{ count: 3, checked: 4, held: 2 }])
  const reports = await Promise.all(job.trials.map((trial) => getTrialReport(store, trial.id)))
  expect(reports).toMatchObject([
    { labels: [], rejected_labels: [{ scan_id: id, checked_by: 'Ada' }] },
    { labels: [{ scan_id: id, checked_by: 'Ada' }], rejected_labels: [] },
    { labels: [{ scan_id: id }], rejected_labels: [] },
    { labels: [], rejected_labels: [{ checked_by: 'Ada' }] },
    { labels: [{ checked_by: 'Ada' }], rejected_labels: [] },
    { labels: [], rejected_labels: [] },
  ])
  const { stdout } = await cli('job', 'scan', job.id, '--list')
  expect(stdout).toContain('2, and 1 more from other scans or people')
  expect(stdout).toContain('4 of its labels were replaced')
  expect((await cli('job', 'scan', job.id, ...ASK.with(1, 'simulated/scanner'))).stderr).toContain(
    'already holds the answers of openai/m',
  )
})

it("gives a label under the Job's name for it, also after a rename", async () => {
  let isDown = false
  await mockModels((request) => (isDown && mentions(request, 'down') ? says('Sorry.') : scanFor(request)))
  const { store } = suite
  const job = await storeJob('renamed', ['odd', 'down', 'fine'])
  const labels = async () => (await getJobLabels(store, job.id)).labels
  await editTrialAnnotations(store, job.trials[2].id, { action: 'add', labels: ['Odd'] }, 'Ada')
  await json('job', 'scan', job.id, ...ASK)
  expect(await labels()).toMatchObject([{ name: 'Odd', count: 3 }])

  isDown = true
  const scan = await json('job', 'scan', job.id, ...ASK)
  await editTrialAnnotations(store, job.trials[1].id, { action: 'confirm', labels: ['odd'] }, 'Ada')
  const edit = { action: 'rename' as const, labels: ['odd'], to: 'strange' }
  await editJobAnnotations(store, job.id, { filter: {}, edit }, 'Ada')
  isDown = false
  await json('job', 'resume', scan.id)
  expect(await labels()).toMatchObject([{ name: 'strange', count: 3 }])
  expect((await getTrialReport(store, job.trials[1].id)).labels).toMatchObject([
    { name: 'strange', scan_id: scan.id, checked_by: 'Ada' },
  ])
  expect(writeVerifierFile(await getScanReport(store, scan.id))).toContain('labels: { "strange":')
})

it('stops at a refused key, and calls no Trial a no', async () => {
  await mockModels({ m: [refuses(401)] })
  const job = await storeJob('refused', Array(20).fill('odd'))
  const { state, counts, ending_cause } = await json('job', 'scan', job.id, ...ASK)
  expect([state, ending_cause.code, counts.unread + counts.not_reached]).toEqual([
    'stopped',
    'key_refused',
    20,
  ])
})
