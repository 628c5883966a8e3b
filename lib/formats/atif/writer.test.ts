import { expect, test } from 'vitest'
import { stringifyJson } from '@/lib/domain/values/json'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { AT, callRecord, executionSteps } from '@/test/compose/folder-steps'
import { toAtif } from './writer'

const { receipt } = executionSteps().at(-1)
const write = (records) => JSON.parse(stringifyJson(toAtif({ records, receipt })))
const push = {
  kind: 'environment.step',
  sequence: 2,
  turn: 1,
  action: 'push',
  arguments: { force: 2 },
  observation: 'It opens.',
  reward: 1,
}

test('a call and its result are one step, without the reward', () => {
  const tool_calls = [{ id: 'c1', type: 'function', function: { name: 'push', arguments: '{"force":2}' } }]
  const usage = { ...UNREPORTED_CALL, input_tokens: 40, output_tokens: 9 }
  const trajectory = write([{ ...callRecord(1), tool_calls, usage }, push])
  expect(trajectory.steps).toEqual([
    { step_id: 1, timestamp: AT, source: 'user', message: 'Open the door.' },
    {
      step_id: 2,
      timestamp: AT,
      source: 'agent',
      model_name: 'small',
      message: 'Pushing.',
      llm_call_count: 1,
      tool_calls: [{ tool_call_id: 'c1', function_name: 'push', arguments: { force: 2 } }],
      metrics: { prompt_tokens: 40, completion_tokens: 9, extra: { duration_ms: 0 } },
      observation: { results: [{ source_call_id: 'c1', content: 'It opens.', extra: { action: 'push' } }] },
    },
  ])
  expect(trajectory.final_metrics).not.toHaveProperty('total_cost_usd')
})

test('an action without a model call gets a step of its own, with no metrics', () => {
  const [step] = write([push]).steps
  expect(step).toMatchObject({ llm_call_count: 0, observation: { results: [{ source_call_id: 'step-2' }] } })
  expect(step).not.toHaveProperty('metrics')
})

test('malformed arguments are kept, as an object', () => {
  const tool_calls = [{ id: '', type: 'function', function: { name: 'push', arguments: '{"force":' } }]
  expect(write([{ ...callRecord(1), tool_calls }]).steps[1].tool_calls).toEqual([
    { tool_call_id: 'call-1-0', function_name: 'push', arguments: { raw: '{"force":' } },
  ])
})

test('an episode with only a reset has no trajectory', () => {
  expect(write([{ kind: 'environment.reset', sequence: 1, turn: null }])).toBeNull()
})
