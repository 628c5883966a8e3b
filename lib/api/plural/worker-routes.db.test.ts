import { text } from 'node:stream/consumers'
import { afterEach, expect, test, vi } from 'vitest'
import { loadEpisode } from '@/lib/store/export/episode'
import { getJob } from '@/lib/store/jobs/get-job'
import { getTrial } from '@/lib/store/trials/get-trial'
import { digestOfValue } from '@/lib/values/hash'
import { CHECK, type ComposedTrial, composeJob } from '@/test/compose/job'
import { hostedForSuite } from '@/test/hosted'

// These calls are written by hand from the worker API's description, and use none of our client.

const hosted = hostedForSuite()
const AT = '2026-11-02T09:00:06.910000+00:00'
const LATER = '2026-11-02T09:00:08.910000+00:00'

afterEach(() => void vi.useRealTimers())

async function call(path: string, body?: unknown, token = hosted.token) {
  const response = await fetch(`${hosted.url}/api/v1${path}`, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'text/plain' },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  })
  return { code: response.status, body: await response.json() }
}

async function ok(path: string, body?: unknown) {
  const reply = await call(path, body)
  expect(reply).toMatchObject({ code: 200 })
  return reply.body
}

async function plan(name: string, trials: ComposedTrial[] = [{ task: 'a' }]) {
  const { job, steps } = composeJob(name, trials)
  const { id } = await ok('/jobs', { idempotency_key: name, job })
  await ok(`/jobs/${id}/trials`, steps[1])
  return { job: id, trials: await ok(`/jobs/${id}/trials`), batch: steps[1] }
}

const move = (id: string, status: string, more = {}) =>
  ok(`/trial-executions/${id}/transition`, { status, worker_id: 'local', ...more })
const open = (trial: string, number = 0) =>
  ok(`/trials/${trial}/executions`, { idempotency_key: `local:J:T:${number}`, worker_id: 'local' })

async function start(trial: string, number = 0) {
  const { id, status } = await open(trial, number)
  expect(status).toBe('queued')
  await move(id, 'provisioning')
  await move(id, 'running')
  return id
}

const event = (execution_id: string, source_sequence: number, kind: string, payload: object) => ({
  stream_type: 'trial',
  execution_id,
  ingest_key: `${execution_id}:episode:${source_sequence}`,
  kind,
  timestamp: AT,
  ended_at: LATER,
  source_sequence,
  turn: kind === 'observation' ? null : 1,
  payload,
})
const log = (id: string, line: number, chunk: string) => ({
  ...event(id, 4, 'log', { stream: 'stdout', chunk }),
  ingest_key: `${id}:log:stdout.log:${line}`,
})

const CHECKED = {
  verifier_revision_id: 'V1',
  verifier_name: 'check',
  verifier_digest: CHECK.content_hash,
  kind: 'deterministic',
  status: 'succeeded',
  score: 1,
  scores: {},
  evidence: ['door is open'],
  feedback: '',
  started_at: null,
  completed_at: null,
}
const USAGE = { calls: 1, input_tokens: 40, output_tokens: 9, cached_input_tokens: null, cost_usd: 0.25 }
const FINAL = {
  result: {
    stop_reason: 'environment_terminated',
    terminated: true,
    truncated: 'no',
    total_reward: 1,
    usage: { agent: { ...USAGE, calls_missing_tokens: 0, calls_missing_cost: 0, model_calls: [] } },
    phases: [{ name: 'agent_execution', started_at: AT, completed_at: LATER }],
    runtime: { plural_version: '0.25.0' },
    seed: 7,
  },
  verifier_results: [CHECKED],
}

test('a failed execution and its retry arrive whole, though every call comes twice', async () => {
  const { job, trials } = await plan('whole')
  const [{ id: trial, ...listed }] = trials
  expect(listed).toMatchObject({ task_name: 'a', agent_name: 'agent', attempt: 1, status: 'planned' })
  expect((await ok(`/trials/${trial}`)).pins).toEqual({
    environment: null,
    verifiers: [{ name: 'check', content_hash: CHECK.content_hash, revision_id: expect.any(String) }],
  })
  const failure = {
    result: { usage: { agent: { cost_usd: 0.5 } } },
    error_code: 'rate_limited',
    error_message: '429',
  }
  await move(await start(trial), 'failed', failure)
  expect((await open(trial)).status).toBe('failed')

  const id = await start(trial, 1)
  const events = [
    event(id, 1, 'observation', { observation: { text: 'A door.' } }),
    event(id, 2, 'model_call', { model: 'm', text: 'I push.', usage: USAGE }),
    event(id, 4, 'action', { action: 'push', arguments: { force: 2 }, observation: 'It opens.', reward: 1 }),
    log(id, 50, 'second \0'),
    log(id, 0, 'first'),
  ]
  for (let round = 0; round < 2; round++) {
    expect(await open(trial, 1)).toMatchObject({ id })
    await ok('/events/batch', { events })
    await ok(`/trial-executions/${id}/artifacts?path=out/a.txt&role=rendering&producer=harness`, 'bytes')
    await move(id, 'verifying')
  }
  expect((await call(`/trial-executions/${id}/artifacts?path=out/a.txt&role=output`, 'other')).code).toBe(409)
  for (let round = 0; round < 2; round++)
    expect((await move(id, 'succeeded', FINAL)).status).toBe('succeeded')
  expect((await call(`/trial-executions/${id}/transition`, { status: 'failed' })).code).toBe(409)
  expect((await call(`/trials/${trial}/executions`, { idempotency_key: 'another' })).code).toBe(409)

  expect(await ok(`/trials/${trial}`)).toMatchObject({
    job_id: job,
    task: 'a',
    score: 1,
    error: null,
    truncated: null,
    latency_ms: 2000,
    usage: { agent: { cost_usd: 0.75, input_tokens: 40, calls_missing_tokens: 1 } },
    verifiers: [{ verifier_name: 'check', status: 'succeeded', score: 1, evidence: ['door is open'] }],
    executions: [
      { error_code: 'rate_limited' },
      { artifacts: [{ name: 'logs/stdout.log' }, { name: 'out/a.txt' }] },
    ],
  })
  expect(await loadEpisode(hosted.store, { trial_id: trial, execution_id: 1 })).toMatchObject([
    { sequence: 1, kind: 'environment.reset' },
    { sequence: 2, kind: 'model.call', text: 'I push.' },
    { sequence: 3, kind: 'environment.step', arguments: { force: 2 } },
  ])
  const [logged] = (await getTrial(hosted.store, trial)).executions[1].artifacts
  expect(await text((await hosted.store.blobs.read(logged.sha256))!)).toBe('first\nsecond \0\n')
  expect(await getJob(hosted.store, job)).toMatchObject({ status: 'succeeded', interrupted: false })
})

test("a person's result that is left out holds the Trial for review, and any other is refused", async () => {
  const { job, trials } = await plan('held', [{ task: 'a', reviewed: true }])
  const id = await start(trials[0].id)
  expect(await call(`/trial-executions/${id}/transition`, { status: 'succeeded' })).toEqual({
    code: 422,
    body: { detail: 'verifier_results has no result of "check".' },
  })
  expect((await move(id, 'succeeded', FINAL)).status).toBe('awaiting_review')
  expect((await getJob(hosted.store, job)).status).toBe('awaiting_review')
})

test("the final body's hashes are held to the pins, and its receipt and Verifier usage are kept", async () => {
  const { trials, batch } = await plan('pins')
  const id = await start(trials[0].id)
  const other = digestOfValue('other')
  const task_pin = { name: 'a', ...batch.tasks[0].pin, environment: other }
  for (const [change, pin] of [
    [{ verifier_results: [{ ...CHECKED, verifier_digest: other }] }, CHECK.content_hash],
    [{ receipt: { task_pin } }, 'none'],
  ]) {
    const reply = await call(`/trial-executions/${id}/transition`, {
      status: 'succeeded',
      ...FINAL,
      ...change,
    })
    expect(reply).toEqual({ code: 409, body: { detail: expect.stringMatching(`${other}.*pins ${pin}`) } })
  }
  await move(id, 'succeeded', {
    verifier_results: [{ ...CHECKED, usage: USAGE }],
    receipt: { trace_id: 'trace' },
  })
  expect(await ok(`/trials/${trials[0].id}`)).toMatchObject({
    trace_id: 'trace',
    usage: { verifiers: { cost_usd: 0.25 }, agent: { cost_usd: null, executions_unrecorded: 1 } },
  })
})

test('a silent client leaves its Job interrupted, a heartbeat revives it, and a resume closes what was lost', async () => {
  const { job, trials } = await plan('silent')
  const id = await start(trials[0].id)
  expect((await call(`/trials/${trials[0].id}/executions`, { idempotency_key: 'a rival' })).code).toBe(409)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 31_000 })
  const beat = { worker_id: 'w', status: 'active', capabilities: {}, execution_ids: [id] }
  await call('/workers/heartbeat', beat, hosted.other.token)
  expect((await getJob(hosted.store, job)).interrupted).toBe(true)
  await ok('/workers/heartbeat', beat)
  expect((await getJob(hosted.store, job)).interrupted).toBe(false)
  await start(trials[0].id, 1)
  expect((await ok(`/trials/${trials[0].id}`)).executions).toMatchObject([
    { error_code: 'interrupted' },
    { status: 'running' },
  ])
})

test('a cancel ends every Trial, and an incomplete recording can still be filled in', async () => {
  const cancelled = await plan('cancelled', [{ task: 'a' }, { task: 'b' }])
  await start(cancelled.trials[0].id)
  expect((await ok(`/jobs/${cancelled.job}/transition`, { status: 'cancelled' })).status).toBe('cancelled')
  expect(await ok(`/jobs/${cancelled.job}/trials`)).toMatchObject([
    { status: 'cancelled' },
    { status: 'cancelled' },
  ])

  const { job, trials } = await plan('incomplete')
  const failed = { status: 'failed', error_code: 'recording_incomplete', error_message: 'Timed out.' }
  expect((await ok(`/jobs/${job}/transition`, failed)).status).toBe('failed')
  await move(await start(trials[0].id), 'succeeded', FINAL)
  expect(await getJob(hosted.store, job)).toMatchObject({ status: 'succeeded', stopped: false })
})

test.each([
  ['queued', async (trial: string) => void (await open(trial))],
  ['running', start],
])('a Job that failed while an execution was %s is whole once that is filled in', async (name, begin) => {
  const { job, trials } = await plan(`failed while ${name}`)
  const running = await begin(trials[0].id)
  await ok(`/jobs/${job}/transition`, { status: 'failed', error_code: 'recording_incomplete' })
  await move(running ?? (await start(trials[0].id, 1)), 'succeeded', FINAL)
  expect(await getJob(hosted.store, job)).toMatchObject({ status: 'succeeded', stopped: false })
})

test("no route takes another project's ids, or no token", async () => {
  const { job, trials, batch } = await plan('guarded')
  const [trial, id] = [trials[0].id, await start(trials[0].id)]
  const theirs = await call(
    '/jobs',
    { idempotency_key: 'guarded', job: composeJob('x', [{ task: 'a' }]).job },
    hosted.other.token,
  )
  const step = { type: 'set_status', trial_id: trial, execution_id: 0, status: 'scoring', at: null }
  for (const [path, body] of [
    [`/jobs/${job}/trials`],
    [`/trials/${trial}`],
    [`/jobs/${job}/trials`, batch],
    [`/jobs/${job}/steps`, { steps: [step] }],
    [`/jobs/${theirs.body.id}/steps`, { steps: [step] }],
    [`/jobs/${job}/grades`, { audits: [], items: [] }],
    [`/jobs/${job}/transition`, { status: 'cancelled' }],
    [`/trials/${trial}/executions`, { idempotency_key: 'local:J:T:0' }],
    [`/trial-executions/${id}/transition`, { status: 'failed' }],
    [`/trial-executions/${id}/artifacts?path=a`, 'bytes'],
    ['/events/batch', { events: [log(id, 0, 'text')] }],
  ]) {
    expect([path, (await call(path, body, hosted.other.token)).code]).toEqual([path, 404])
    expect([path, (await call(path, body, 'wrong')).code]).toEqual([path, 401])
  }
  expect(await ok(`/trials/${trial}`)).toMatchObject({ status: 'running', executions: [{ artifacts: [] }] })
})

test('bad input is refused with its place and cause', async () => {
  const { job, trials, batch } = await plan('bad')
  const id = await start(trials[0].id)
  await ok('/events/batch', { events: [event(id, 2, 'action', {})] })
  const [trial] = batch.trials
  const record = composeJob('x', [{ task: 'a' }]).steps.find(({ type }) => type === 'append_records')
    .records[0]
  const gap = {
    type: 'append_records',
    trial_id: trials[0].id,
    execution_id: 0,
    records: [{ ...record, sequence: 3 }],
  }
  for (const [path, body, code, detail] of [
    ['/events/batch', '{', 400, 'not JSON'],
    ['/events/batch', { events: Array(201).fill(log(id, 0, '')) }, 422, 'body.events'],
    ['/events/batch', { events: [event(id, 1, 'action', {})] }, 409, 'after a later one'],
    ['/events/batch', `{"events":${'['.repeat(600)}${']'.repeat(600)}}`, 413, 'limit of 500 levels'],
    ['/workers/heartbeat', ' '.repeat(1_000_001), 413, '1000000 bytes'],
    [`/trial-executions/${id}/artifacts?path=../a`, 'bytes', 422, 'query.path'],
    [`/trial-executions/${id}/transition`, { status: 'done' }, 422, 'body.status'],
    [`/jobs/${job}/trials`, { tasks: [], trials: [{ ...trial, agent: 'x' }] }, 422, 'no Agent "x"'],
    [`/jobs/${job}/trials`, { tasks: [], trials: [{ ...trial, id: 'x' }] }, 409, 'planned twice'],
    [`/jobs/${job}/steps`, { steps: [gap] }, 409, 'needs record 2 before 3'],
    ['/nothing', {}, 404, 'openapi.json'],
  ]) {
    expect(await call(path, body)).toEqual({ code, body: { detail: expect.stringContaining(detail) } })
  }
  expect(await ok(`/jobs/${job}/trials`)).toHaveLength(1)
})

test('the OpenAPI document is made from the schemas that parse the requests', async () => {
  const { paths } = (await call('/openapi.json', undefined, '')).body
  const { schema } = paths['/trials/{id}/executions'].post.requestBody.content['application/json']
  expect(schema.required).toEqual(['idempotency_key'])
  expect(paths['/trial-executions/{id}/artifacts'].post.parameters).toContainEqual(
    expect.objectContaining({ name: 'path', in: 'query', required: true }),
  )
})
