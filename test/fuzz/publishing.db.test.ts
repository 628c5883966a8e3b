import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { requestId } from '@/lib/store/reviews/review-requests'
import { deriveId } from '@/lib/values/hash'
import { serveApi } from '../api-server'
import { CHECK, composeJob, PERSON } from '../compose/job'
import { EPISODE } from '../compose/plural-runs'
import { grade } from '../review-jobs'
import { storeForSuite } from '../store'
import { ask } from './ask'
import { fuzz, FUZZ_TIMEOUT } from './fuzz'
import { edits, type Files, mutate } from './mutate'
import { openJob } from './open-job'

const store = storeForSuite()
let api: Awaited<ReturnType<typeof serveApi>>
beforeAll(async () => void (api = await serveApi(store)))
afterAll(() => api?.close())

const AT = '2026-03-01T10:00:00Z'
const { job, trials, steps } = composeJob('published', [
  { task: 'a', reviewed: true },
  { task: 'b', unstarted: true },
])
const USAGE = { calls: 1, input_tokens: 40, output_tokens: 9, cost_usd: 0.25 }

function asSent(step) {
  if (step.type === 'add_artifact') return { ...step, content: undefined, base64: btoa(step.content) }
  if (step.status !== 'provisioning') return step
  const verifiers = [CHECK, PERSON].map(({ name, content_hash }) => ({ name, content_hash }))
  return { ...step, type: 'start_execution', idempotency_key: 'one', pins: { environment: null, verifiers } }
}

function asEvent({ sequence, turn, kind, started_at, ...payload }) {
  return {
    execution_id: 'EXECUTION',
    ingest_key: `EXECUTION:episode:${sequence}`,
    kind: ['observation', 'model_call', 'action'][sequence - 1],
    timestamp: started_at,
    source_sequence: sequence,
    turn,
    payload,
  }
}

const LOG = {
  execution_id: 'EXECUTION',
  ingest_key: 'EXECUTION:log:out.log:0',
  kind: 'log',
  payload: { chunk: 'Hi.' },
}
const AUDITED = {
  ...trials[0],
  trial_id: 'FIRST',
  audits: [{ name: 'spot', requested_at: AT }],
  reviews: [
    { id: deriveId('rev', 1), created_at: AT, ...grade('FIRST', { verifier_name: 'spot', citations: [1] }) },
  ],
}

/** One Trial goes as our client sends it, and one as a worker does. Capitals stand for what the server has replied. */
const BODIES = {
  '/jobs': { idempotency_key: 'KEY', job },
  '/jobs/JOB/trials': steps[1],
  '/jobs/JOB/steps': {
    steps: [
      { type: 'heartbeat', run: 0, at: AT },
      ...steps.slice(2, -1).map((step) => asSent({ ...step, trial_id: 'FIRST' })),
    ],
  },
  '/trials/SECOND/executions': { idempotency_key: 'two' },
  '/trial-executions/EXECUTION/transition?1': { status: 'provisioning' },
  '/trial-executions/EXECUTION/transition?2': { status: 'running' },
  '/events/batch': { events: [...EPISODE.map(asEvent), LOG] },
  '/trial-executions/EXECUTION/transition?3': {
    status: 'succeeded',
    result: {
      total_reward: 1,
      usage: { agent: USAGE },
      phases: [{ name: 'agent_execution', started_at: AT, completed_at: AT }],
    },
    verifier_results: [
      {
        verifier_name: 'check',
        verifier_digest: CHECK.content_hash,
        score: 1,
        scores: { part: 1 },
        started_at: AT,
        usage: USAGE,
      },
    ],
    receipt: { trace_id: 'trace', completed_at: AT },
  },
  '/jobs/JOB/grades': { audits: [{ ...PERSON, name: 'spot' }], items: [AUDITED] },
  '/reviews/REQUEST/submissions': {
    reviewer: 'first',
    scores: { quality: 4 },
    feedback: 'Fair.',
    citations: [1],
  },
  '/jobs/JOB/tags': { tags: ['nightly'] },
}
const SOUND = Object.fromEntries(Object.entries(BODIES).map(([path, body]) => [path, JSON.stringify(body)]))

/** Sends the bodies until one is refused, and opens whatever Job they have made. Gives the refusal. */
async function publish(bodies: Files) {
  const known: Record<string, string> = { KEY: randomUUID() }
  const fill = (text: string) => text.replaceAll(/[A-Z]{3,}/g, (word) => known[word] ?? word)
  let refusal = null
  for (const [path, sent] of Object.entries(bodies)) {
    const body = Buffer.from(fill(Buffer.from(sent).toString('latin1')), 'latin1')
    const { status, text } = await ask(`${api.url}/api/v1${fill(path)}`, { method: 'POST', body })
    if (status !== 200) {
      refusal = `${path}: ${text}`
      break
    }
    const reply = JSON.parse(text)
    if (path === '/jobs') known.JOB = reply.id
    if (path.endsWith('/executions')) known.EXECUTION = reply.id
    if (!reply.trials) continue
    ;[known.FIRST, known.SECOND] = reply.trials.map(({ id }) => id)
    known.REQUEST = requestId({ trial_id: known.FIRST ?? '', verifier_name: PERSON.name })
  }
  if (known.JOB) await openJob(store, known.JOB)
  return refusal
}

test(
  'whatever the publishing routes take becomes a Job that opens',
  async () => {
    expect(await publish(SOUND)).toBeNull()
    await fuzz('publishing', edits, 25, (chosen) => {
      const { files, changes } = mutate(SOUND, chosen)
      return { changes, run: async () => ((await publish(files)) ? 'refused' : 'taken') }
    })
  },
  FUZZ_TIMEOUT,
)
