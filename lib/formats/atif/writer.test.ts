import { expect, test } from 'vitest'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { trajectoryOf } from '@/lib/domain/trial/trajectory'
import { stringifyJson } from '@/lib/values/json'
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

test("a Harness's own tool result and a new conversation's prompt are both told, once", () => {
  const tool_calls = [{ id: 'c1', type: 'function', function: { name: 'look', arguments: '{}' } }]
  const system = { role: 'system', content: 'Be brief.' }
  const asking = (sequence, messages_offset, ...messages) => ({
    ...callRecord(sequence),
    messages,
    messages_offset,
    message_count: messages_offset + messages.length,
  })
  const records = [
    { ...asking(1, 0, system, { role: 'user', content: 'First.' }), tool_calls },
    asking(2, 2, { role: 'assistant', tool_calls }, { role: 'tool', tool_call_id: 'c1', content: 'A door.' }),
    asking(3, 0, system, { role: 'user', content: 'Second.' }),
    asking(
      4,
      0,
      system,
      { role: 'user', content: 'First.' },
      { role: 'assistant', content: 'So.' },
      { role: 'user', content: 'Second.' },
    ),
  ]
  const { steps } = write(records)
  const prompts = ['Be brief.', 'First.', 'Second.', 'Second.']
  expect(steps.filter(({ source }) => source !== 'agent').map(({ message }) => message)).toEqual(prompts)
  expect(steps[2].observation).toEqual({ results: [{ source_call_id: 'c1', content: 'A door.' }] })
  const told = trajectoryOf(records).events.filter(
    ({ kind, payload }) => kind === 'message' && payload.role !== 'assistant',
  )
  expect(told.map(({ payload }) => payload.content)).toEqual(prompts)
})

test('a total that leaves a call out is not written as if it were whole', () => {
  const reported = {
    ...callRecord(1),
    usage: { ...UNREPORTED_CALL, input_tokens: 4, output_tokens: 1, cost_usd: 0.01 },
  }
  expect(write([reported]).final_metrics).toMatchObject({ total_prompt_tokens: 4, total_cost_usd: 0.01 })
  const partial = write([reported, { ...callRecord(2), usage: UNREPORTED_CALL }])
  expect(Object.keys(partial.final_metrics)).toEqual(['total_steps', 'extra'])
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
