import { join } from 'node:path'
import { expect, test } from 'vitest'
import { latencyOf } from '@/lib/domain/trial/execution'
import { atif } from '@/test/compose/foreign-runs'
import { modelEvent, readSamples, sample, span } from '@/test/compose/inspect'
import { readRun } from '@/test/read-run'
import { temporaryFolder } from '@/test/temporary-folder'

const readFile = (content) => readRun(join(temporaryFolder({ 'run.json': content }), 'run.json'))
const asked = { role: 'user', content: 'Sort it.' }
const said = { role: 'assistant', content: 'So' }
const FULL = "BadRequestError: This model's maximum context length is 8192 tokens."
const tau = (traceback) => [{ task_id: 0, trial: 0, reward: 0, traj: [], info: { error: FULL, traceback } }]

test.each([
  ['chat', { messages: [asked], choices: [{ message: said, finish_reason: 'length' }] }, 'max_output_tokens'],
  ['Anthropic', [asked, { ...said, stop_reason: 'refusal' }], 'refusal'],
  ['a chat that went on', [asked, { ...said, stop_reason: 'max_tokens' }, asked, said], null],
  [
    'ATIF',
    atif([{ source: 'agent', message: 'So', extra: { stop_reason: 'max_tokens' } }]),
    'max_output_tokens',
  ],
  [
    'SWE-agent',
    { trajectory: [], history: [asked], info: { exit_status: 'submitted (exit_context)' } },
    'max_context',
  ],
  [
    'mini-swe-agent',
    { messages: [asked], info: { exit_status: 'ContextWindowExceededError', model_stats: {} } },
    'max_context',
  ],
  ['tau-bench', tau('File "tool_calling_agent.py"'), 'max_context'],
  ["tau-bench's simulated user", tau('File "envs/user.py"'), 'error'],
])('the stop reason of %s', async (_name, content, stop_reason) => {
  expect((await readFile(content)).results).toMatchObject([{ stop_reason }])
})

test("in Inspect a full context is the Agent's failure, unless it was a scorer's", async () => {
  const broken = { scores: null, error: { message: FULL } }
  const { results } = await readSamples(
    sample(1, broken),
    sample(2, { ...broken, events: [modelEvent({ content: '4' }), span('scorers', 'scorers', [])].flat() }),
  )
  expect(results).toMatchObject([
    { error_code: 'harness_failed', stop_reason: 'max_context', truncated: true },
    { error_code: 'invalid_request', stop_reason: 'error' },
  ])
})

test("a call's cost of 0 is unknown, and leaves the total a lower bound", async () => {
  const step = (cost_usd) => ({
    source: 'agent',
    metrics: { prompt_tokens: 9, completion_tokens: 1, cost_usd },
  })
  const steps = await readFile(atif([step(0), step(0.5)], { final_metrics: { total_cost_usd: 0 } }))
  expect(steps.results[0].usage).toMatchObject({ cost_usd: 0.5, calls_missing_cost: 1 })
  const usage = { prompt_tokens: 100, completion_tokens: 5, total_tokens: 1005, cost: 0 }
  const chat = await readFile([asked, { ...said, usage }])
  expect(chat.results[0].usage).toMatchObject({ output_tokens: 905, cost_usd: null })
})

test('a total time of 0 is unknown', () => {
  const at = '2026-01-01T00:00:00.000Z'
  expect(latencyOf({ phases: [], started_at: at, completed_at: at })).toBeNull()
  expect(latencyOf({ phases: [], started_at: null, completed_at: null, duration_ms: 0 })).toBeNull()
})
