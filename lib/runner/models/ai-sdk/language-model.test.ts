import { generateText, Output, stepCountIs, streamText, ToolLoopAgent } from 'ai'
import { expect, test } from 'vitest'
import { z } from 'zod'
import type { Harness } from '@/lib/sdk'
import { calls, claudeSays, mockModels, refuses, says } from '@/test/mocks/model'
import { playHarness } from '@/test/play-harness'

const loop: Harness = async ({ agent, environment, input }) => {
  const counter = new ToolLoopAgent({
    model: agent.languageModel,
    instructions: agent.instructions,
    tools: environment.aiSdkTools,
    stopWhen: () => environment.done,
  })
  return (await counter.generate({ prompt: String(input) })).text
}

const streaming: Harness = async ({ agent, environment }) => {
  const settings = { model: agent.languageModel, tools: environment.aiSdkTools, stopWhen: stepCountIs(9) }
  return streamText({ ...settings, prompt: 'Count.', onError() {} }).text
}

const oneCall: Harness = async ({ agent }) =>
  (await generateText({ model: agent.languageModel, prompt: 'Hi' })).text

test("an agent's calls and steps are recorded, its mistakes too", async () => {
  const { requests } = await mockModels({ m: [calls('add', '{"by":"x"}'), calls('add', '{"by":3}')] })
  const { result, records } = await playHarness(loop, { model: 'openai/m' })

  expect(result).toMatchObject({
    status: 'succeeded',
    terminated: true,
    turns: 2,
    usage: { input_tokens: 2000 },
  })
  expect(records.slice(1)).toMatchObject([
    { messages_offset: 0, tools: ['add'], messages: [{ role: 'system' }, { role: 'user', content: '0' }] },
    { tool_call_id: 'call_add', error: expect.stringContaining('do not fit') },
    { messages_offset: 2, messages: [{ role: 'assistant' }, { role: 'tool', tool_call_id: 'call_add' }] },
    { arguments: { by: 3 }, observation: 3, turn: 2 },
  ])
  expect(requests[0].tools).toMatchObject([{ function: { parameters: { required: ['by'] } } }])
})

test.each([loop, streaming])('signed thinking survives the round trip (%#)', async (harness) => {
  const content = [
    { type: 'thinking', thinking: 'Add one.', signature: 'c2ln' },
    { type: 'tool_use', id: 'toolu_1', name: 'add', input: { by: 1 } },
  ]
  const { requests } = await mockModels({
    m: [claudeSays(content), claudeSays([{ type: 'text', text: 'One.' }])],
  })
  const { result } = await playHarness(harness, { model: 'anthropic/m' })

  expect(result).toMatchObject({ output: 'One.', step_reward_total: 0.5 })
  expect(requests[1].messages[1]).toEqual({ role: 'assistant', content })
})

test('structured output, settings and usage pass through', async () => {
  const { requests } = await mockModels({ m: [says('{"count":3}')] })
  const harness: Harness = async ({ agent }) => {
    const output = Output.object({ schema: z.object({ count: z.number() }) })
    const reply = await generateText({ model: agent.languageModel, prompt: 'Hi', output, temperature: 0.2 })
    return { output: { ...reply.output, tokens: reply.usage.totalTokens } }
  }
  const { result } = await playHarness(harness, { model: 'openai/m' })

  expect(result.output).toEqual({ count: 3, tokens: 1100 })
  const response_format = { json_schema: { schema: { required: ['count'] } } }
  expect(requests[0]).toMatchObject({ temperature: 0.2, response_format })
})

test.each([oneCall, streaming])(
  "the SDK adds no tries, and a provider's failure stays its own (%#)",
  async (harness) => {
    const { requests } = await mockModels({ down: [refuses(503)], invalid: [refuses(400)] })
    expect((await playHarness(harness, { model: 'openai/down' })).result.error_code).toBe(
      'provider_unavailable',
    )
    expect(requests).toHaveLength(3)
    expect((await playHarness(harness, { model: 'openai/invalid' })).result.error_code).toBe(
      'invalid_request',
    )
  },
)

test.each([loop, streaming])(
  'a limit stops the agent, and the Trial is still scored (%#)',
  async (harness) => {
    await mockModels({ m: [calls('add', '{"by":0}')] })
    const { result } = await playHarness(harness, { model: 'openai/m', limits: { turns: 2 } })
    expect(result).toMatchObject({ status: 'succeeded', stop_reason: 'max_turns', usage: { calls: 2 } })
  },
)
