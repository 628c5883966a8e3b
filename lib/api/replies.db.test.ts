import { afterAll, beforeAll, expect, test } from 'vitest'
import { z } from 'zod'
import type { JobPlan } from '@/lib/domain/job/plan'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { compareJobs } from '@/lib/results/compare/comparison'
import { reportComparison } from '@/lib/results/compare/report'
import { comparisonReportSchema } from '@/lib/results/schemas/comparison'
import { exportedTrialSchema, fullTrialReportSchema } from '@/lib/results/schemas/trial'
import { trialRows } from '@/lib/store/export/trial-rows'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { getTrialReport } from '@/lib/store/trials/trial-report'
import { serveApi } from '@/test/api-server'
import { auditStep, reviewStep } from '@/test/compose/grades'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { ROUTES } from './routes'

const store = storeForSuite()
let api: Awaited<ReturnType<typeof serveApi>>
const jobs: ReturnType<typeof composeJob>[] = []

const TRIALS: ComposedTrial[] = [
  { task: 'retried', retries: [{ error: 'rate_limited' }], tags: ['hard'] },
  { task: 'waiting', reviewed: true, cost: null },
  { task: 'broken', error: 'timeout' },
  { task: 'unstarted', unstarted: true },
  { task: 'retried', agent: 'other', score: 0, tags: ['hard'] },
]

async function addJob(name: string, trials: ComposedTrial[], plan: Partial<JobPlan>) {
  const composed = composeJob(name, trials, 'stopped')
  Object.assign(composed.job, plan)
  const [first, second] = composed.trials.map(({ id }) => id) as [string, string]
  const grades: Step[] = [
    auditStep([first, second], 2),
    reviewStep(first, 1, { verifier_name: 'audit', citations: [1] }),
    reviewStep(first, 2, { verifier_name: 'audit', reviewer: 'second' }),
    reviewStep(second, 4, { verifier_name: 'audit' }),
  ]
  await recordAll(createStoreRecorder(store, composed.id), [...composed.steps, ...grades])
  jobs.push(composed)
}

beforeAll(async () => {
  api = await serveApi(store)
  await addJob('pilot', TRIALS, {
    git: { commit: 'abc', branch: null, dirty: true },
    sample: { tasks: 4, of_tasks: 40, seed: 's', concurrency: 2 },
    customer: { model: 'test/customer', simulated: true },
  })
  const refused = [{ cause: 'No evidence.', tasks: ['gone'] }]
  await addJob('rescore', TRIALS.with(0, { task: 'retried', score: 0, taskVersion: '2' }), {
    link: { kind: 'rescore', job_id: jobs[0]!.id, trial_id: null, refused },
  })
  const headline = [{ label: 'Mean', value: 0.5, agent: 'agent', figure: 'score' as const, rule: null }]
  await addJob('import', TRIALS, { origin: { kind: 'import', format: 'Harbor', source: 'run', headline } })
})
afterAll(() => api.close())

/** Parsing drops the fields that a schema lacks, so this fails on those too. */
function expectExactly(schema: z.ZodType, value: unknown, subject?: string) {
  expect(schema.parse(value), subject).toEqual(value)
}

async function call(path: string, id = '', body?: object) {
  const method = body ? 'POST' : 'GET'
  const route = ROUTES.find((each) => each.method === method && each.path === path)!
  const address = `${api.url}/api/v1${path.replace('{id}', id)}${path === '/search' ? '?q=retried' : ''}`
  const response = await fetch(address, { method, body: JSON.stringify(body) })
  expect(response.status, path).toBe(200)
  const reply = await response.json()
  expectExactly(route.reply as z.ZodType, reply, path)
  return reply
}

const READS = ROUTES.filter(({ method, reply }) => method === 'GET' && typeof reply !== 'string')

test.each(READS.map(({ path }) => path))('GET %s gives exactly the fields of its schema', async (path) => {
  const subjects = path.startsWith('/trials/') ? jobs.flatMap(({ trials }) => trials) : jobs
  for (const { id } of subjects) await call(path, id)
})

test('the Jobs above have the parts that most Jobs lack', async () => {
  expect(await Promise.all(jobs.map(({ id }) => call('/jobs/{id}', id)))).toMatchObject([
    { projection: { trial_count: 80 }, customer: { simulated: true } },
    { rescore: { changes: [{ from: { verdict: 'passed' }, to: { verdict: 'failed' } }] } },
    { source: { figures: [{ differs: true }] } },
  ])
})

test('the JSON of the commands and of an export has exactly the fields of its schema', async () => {
  const scores = await Promise.all(jobs.map(({ id }) => call('/jobs/{id}/scores', id)))
  expectExactly(comparisonReportSchema, reportComparison(compareJobs(scores)))
  const { job, trials } = jobs[0]!
  for (const { id } of trials) expectExactly(fullTrialReportSchema, await getTrialReport(store, id))
  const { value: rows } = await trialRows(store, job, {}).next()
  expectExactly(z.array(exportedTrialSchema).length(trials.length), rows)
})

test('a submission and new tags are answered with exactly the fields of their schemas', async () => {
  const [request] = await call('/reviews')
  await call('/reviews/{id}/submissions', request.id, { reviewer: 'third', scores: { quality: 3 } })
  await call('/jobs/{id}/tags', jobs[0]!.id, { tags: ['nightly'] })
})

test('the OpenAPI document lists every field of a reply, and allows more', async () => {
  const { paths } = await (await fetch(`${api.url}/api/v1/openapi.json`)).json()
  const { schema } = paths['/jobs/{id}'].get.responses[200].content['application/json']
  const job = await call('/jobs/{id}', jobs[0]!.id)
  expect(schema.properties.agents.items.required.sort()).toEqual(Object.keys(job.agents[0]).sort())
  expect(JSON.stringify(schema)).not.toContain('"additionalProperties":false')
})
