import { digestOfBytes } from '@/lib/values/hash'

/** Plural job folders as files by path, composed from its published format. */

const digest = digestOfBytes
const at = (second: number) => `2026-11-02T09:00:${String(second).padStart(2, '0')}.000123+00:00`
export const jsonLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')
const line = (value: object) => jsonLines([value])

const timed = { schema: 'plural.episode/v1', started_at: at(6), ended_at: at(7), duration_ms: 900 }
const push = { id: 'c1', type: 'function', function: { name: 'push', arguments: '{"force":2}' } }

export const EPISODE = [
  { ...timed, sequence: 1, kind: 'environment.reset', turn: null, observation: { text: 'A shut door.' } },
  {
    ...timed,
    sequence: 2,
    kind: 'model.call',
    turn: 1,
    model: 'small',
    messages_offset: 0,
    message_count: 1,
    messages: [{ role: 'user', content: 'Open the door.' }],
    tools: ['push'],
    text: '',
    tool_calls: [push],
    usage: { input_tokens: 40, output_tokens: 9, cached_input_tokens: null, cost_usd: 0.25 },
  },
  {
    ...timed,
    sequence: 3,
    kind: 'environment.step',
    turn: 1,
    action: 'push',
    arguments: { force: 2 },
    observation: { text: 'It opens.' },
    reward: 1,
    terminated: true,
    truncated: false,
  },
]

export const OPENED = { weight: 3, verifier: { kind: 'deterministic', name: 'opened' } }
export const TONE = {
  weight: 1,
  verifier: {
    kind: 'human',
    name: 'tone',
    instructions: 'Was it polite?',
    criteria: [
      { name: 'clarity', description: 'Easy to follow', weight: 2, min_score: 1, max_score: 5 },
      { name: 'accuracy', description: 'True' },
    ],
  },
}

export function verifierResult(verifier_name: string, score: number | null, rest = {}) {
  const status = score === null ? 'awaiting_review' : 'succeeded'
  return { verifier_name, status, score, scores: {}, evidence: ['door is open'], feedback: '', ...rest }
}

/** One execution of a Trial. What is not named here goes into its result. */
export function pluralExecution(task: string, options: Record<string, unknown> = {}) {
  const { number = 0, attempt = 1, agent = 'careful', parent = 'executions', ...others } = options
  const { receipt: ownReceipt, artifacts = { 'episode.jsonl': jsonLines(EPISODE) }, ...own } = others
  const receipt = {
    attempt,
    execution_id: number,
    retry_count: number,
    agent_digest: digest(agent),
    harness_digest: '',
    task_pin: { name: task, content_hash: digest(task) },
    trace_id: 'trace-1',
    cost_usd: 0.25,
    artifact_hashes: Object.fromEntries(
      Object.entries(artifacts).map(([path, text]) => [path, digest(text)]),
    ),
    started_at: at(5),
    completed_at: at(9),
    timings: { total_seconds: 4 },
    phases: [{ name: 'agent_execution', started_at: at(6), completed_at: at(8) }],
    ...ownReceipt,
  }
  const scored = { status: 'succeeded', score: 1, verifier_results: [verifierResult('opened', 1)] }
  const result = { ...(own.error_code ? { status: 'failed' } : scored), receipt, ...own }
  const trial = `trials/${agent}-${task}-${attempt}`
  const folder = `${trial}/${parent}/${number}`
  return {
    [`${trial}/result.json`]: line(result),
    [`${folder}/result.json`]: line(result),
    [`${folder}/receipt.json`]: line(receipt),
    [`${folder}/logs/stdout.log`]: 'Starting\n',
    [`${folder}/logs/stderr.log`]: '',
    ...Object.fromEntries(
      Object.entries(artifacts).map(([path, text]) => [`${folder}/artifacts/${path}`, text]),
    ),
  }
}

export function pluralJob(run_id: string, executions: object[], options: Record<string, unknown> = {}) {
  const { tasks = { red: [OPENED] }, agents = ['careful'], attempts = 1, agent = {}, task = {} } = options
  const { status = 'succeeded', aggregates = [], events = [], benchmark = {} } = options
  const names = Object.keys(tasks)
  const definitions = names.map((task_id) => ({
    task_id,
    instructions: 'Open the door.',
    environment: { name: 'hall' },
    verifiers: tasks[task_id],
    ...task,
  }))
  return {
    'config.json': line({
      agents: agents.map((name) => ({
        agent: { name, revision: '0.1.0', model: 'acme/small', harness: null, ...agent },
      })),
      attempts,
      run_id,
      schema_version: '2',
      source: { kind: 'benchmark', benchmark: { name: 'doors', tasks: definitions, ...benchmark } },
    }),
    'lock.json': line({
      agent_digests: agents.map(digest),
      job_id: `job_${digest(run_id).slice(-24)}`,
      task_pins: names.map((name) => ({ name, version: '0.1.0', content_hash: digest(name) })),
    }),
    'events.jsonl': jsonLines([{ type: 'planned', timestamp: at(0) }, ...events]),
    ...(status && { 'result.json': line({ aggregates, status, trials: [{ status }] }) }),
    ...Object.assign({}, ...executions),
  }
}
