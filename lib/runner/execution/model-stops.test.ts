import { generateText, Output, streamText } from 'ai'
import { expect, test } from 'vitest'
import { z } from 'zod'
import type { Harness } from '@/lib/sdk'
import { calls, claudeSays, mockModels, OVERFLOW, refuses, says, stops } from '@/test/mocks/model'
import { playHarness } from '@/test/play-harness'
import { COUNTER, runEval } from '@/test/run-eval'

const messages = [{ role: 'user', content: 'Hi' }]

test('the native loop scores what the model brought about, and asks only once', async () => {
  const tool_calls = [{ id: 'c', function: { name: 'add', arguments: '{"by":3}' } }]
  const cases = {
    'openai/full': [OVERFLOW, 'max_context', true],
    'openai/cut': [stops('length', { content: 'Li', tool_calls }), 'max_output_tokens', true],
    'openai/declines': [stops('stop', { content: null, refusal: 'No.' }), 'refusal', false],
    'openai/filtered': [stops('content_filter: PROHIBITED_CONTENT'), 'refusal', false],
    'openai/garbled': [stops('function_call_filter: MALFORMED_FUNCTION_CALL'), 'malformed_tool_call', false],
    'openai/unparsed': [refuses(500, 'error parsing tool call'), 'malformed_tool_call', false],
    'openai/slow': [null, 'max_seconds', true],
    'anthropic/window': [
      claudeSays([], { stop_reason: 'model_context_window_exceeded' }),
      'max_context',
      true,
    ],
    'anthropic/limit': [claudeSays([], { stop_reason: 'max_tokens' }), 'max_output_tokens', true],
    'anthropic/refuses': [claudeSays([], { stop_reason: 'refusal' }), 'refusal', false],
  } as const
  const listed = Object.entries(cases)
  await mockModels(Object.fromEntries(listed.map(([model, [reply]]) => [model.split('/')[1], [reply]])))
  const agents = listed.map(([model, [reply]]) => ({
    name: model,
    model,
    ...(!reply && { timeoutSeconds: 0.1 }),
  }))
  const { trialOf } = await runEval(`environment: ${COUNTER}, agents: ${JSON.stringify(agents)}`)

  for (const [model, [, stop_reason, truncated]] of listed) {
    expect(trialOf(model), model).toMatchObject({
      outcome: 'scored',
      reason: expect.stringMatching(/^Cut short: /),
      records: [{ kind: 'environment.reset' }, { kind: 'model.call' }],
      result: { stop_reason, truncated, terminated: false, error_message: null },
    })
  }
  expect(trialOf('openai/cut').result?.output).toBe('Li')
})

test('a malformed call is kept in the record, and sent back in a form that servers accept', async () => {
  const { requests } = await mockModels({ m: [calls('add<|end|>', '{"by":'), says('I give up.')] })
  const { trialOf } = await runEval(`environment: ${COUNTER}`, { overrides: { models: ['openai/m'] } })
  expect(trialOf('openai/m').records[1]).toMatchObject({
    tool_calls: [{ function: { name: 'add<|end|>', arguments: '{"by":' } }],
  })
  expect(requests[1].messages.at(-2)?.tool_calls?.[0].function).toEqual({
    name: 'add__end__',
    arguments: JSON.stringify({ raw: '{"by":' }),
  })
})

test.each<[string, Harness]>([
  ['lets the error through', async ({ agent }) => (await agent.complete({ messages })).text],
  ['swallows it', ({ agent }) => agent.complete({ messages }).then(String, () => 'Sorry.')],
  [
    'wraps it',
    ({ agent }) => agent.complete({ messages }).then(String, () => Promise.reject(new Error('Own.'))),
  ],
  [
    'uses generateText',
    async ({ agent }) => (await generateText({ model: agent.languageModel, prompt: 'Hi' })).text,
  ],
  [
    'uses streamText',
    async ({ agent }) => streamText({ model: agent.languageModel, prompt: 'Hi', onError() {} }).text,
  ],
])('a Harness that %s is scored at a full context', async (_name, harness) => {
  await mockModels({ m: [OVERFLOW] })
  const { result } = await playHarness(harness, { model: 'openai/m' })
  expect(result).toMatchObject({ status: 'succeeded', stop_reason: 'max_context', truncated: true })
})

test('a Harness that recovers with another call names its own ending', async () => {
  await mockModels({ m: [OVERFLOW, says('Done.')] })
  const { result } = await playHarness(
    async ({ agent }) => {
      const { text } = await agent.complete({ messages }).catch(() => agent.complete({ messages }))
      return { output: text, metadata: { stop_reason: 'agent_response' } }
    },
    { model: 'openai/m' },
  )
  expect(result).toMatchObject({ output: 'Done.', stop_reason: 'agent_response', truncated: null })
})

test('a Harness that cannot read a cut-off reply is scored, and its error is kept', async () => {
  await mockModels({ m: [stops('length', { content: '{"city":' })] })
  const output = Output.object({ schema: z.object({ city: z.string() }) })
  const { result } = await playHarness(
    async ({ agent }) =>
      (await generateText({ model: agent.languageModel, prompt: 'Hi', output })).output.city,
    { model: 'openai/m' },
  )
  expect(result).toMatchObject({
    status: 'succeeded',
    stop_reason: 'max_output_tokens',
    error_message: expect.stringContaining('The Harness failed'),
  })
})

test("a judge's full context is not the Agent's", async () => {
  await mockModels({ m: [says('Hi')], judge: [OVERFLOW] })
  const { trialOf } = await runEval(
    `verifiers: [{ name: 'j', model: 'openai/judge', judge: 'Grade.', criteria: [{ name: 'kind', description: 'Kind.' }] }]`,
    {
      overrides: { models: ['openai/m'] },
    },
  )
  expect(trialOf('openai/m')).toMatchObject({
    outcome: 'infrastructure_error',
    stop_reason: 'agent_response',
  })
})
