import { describe, expect, test, vi } from 'vitest'
import { latencyOf } from '@/lib/domain/trial/execution'
import { claudeSays, MOCK_KEY, mockModels, refuses, says } from '@/test/mocks/model'
import { COUNTER, runEval } from '@/test/run-eval'
import { connectModel } from './connect'

const HI = [{ type: 'text', text: 'Hi' }]

async function ask(settings: Parameters<typeof connectModel>[0], request = {}) {
  const model = await connectModel(settings, undefined)
  return model.call(
    { messages: [{ role: 'user', content: 'Hello?' }], ...request },
    new AbortController().signal,
  )
}

describe('Anthropic', () => {
  test('cache reads and writes are folded into the input, and each has its price', async () => {
    const usage = {
      input_tokens: 5,
      cache_read_input_tokens: 128_955,
      cache_creation_input_tokens: 1_253,
      output_tokens: 100,
    }
    const model = 'claude-sonnet-4-5-20250929'
    const cache_creation = { ephemeral_5m_input_tokens: 253, ephemeral_1h_input_tokens: 1_000 }
    await mockModels({
      brief: [claudeSays(HI, { model, usage })],
      hour: [claudeSays(HI, { model, usage: { ...usage, cache_creation } })],
      bare: [claudeSays(HI, { model, usage: undefined, stop_reason: 'max_tokens' })],
    })

    const brief = await ask({ model: 'anthropic/brief' })
    expect(brief.usage).toMatchObject({ input_tokens: 130_213, cached_input_tokens: 128_955, cost_usd: null })
    // Sonnet 4.5 per million: $3 in, $0.30 read, $3.75 written for five minutes or $6 for an hour, $15 out.
    const unwritten = 5 * 3 + 128_955 * 0.3 + 100 * 15
    expect(brief.estimatedCostUsd).toBeCloseTo((unwritten + 1_253 * 3.75) / 1e6, 9)
    const hour = await ask({ model: 'anthropic/hour' })
    expect(hour.estimatedCostUsd).toBeCloseTo((unwritten + 253 * 3.75 + 1_000 * 6) / 1e6, 9)
    const prices = { input: 3, cachedInput: 0.3, cacheWrite: 4, output: 15 }
    const own = await ask({ model: 'anthropic/brief', prices })
    expect(own.estimatedCostUsd).toBeCloseTo((unwritten + 1_253 * 4) / 1e6, 9)
    expect(await ask({ model: 'anthropic/bare' })).toMatchObject({
      usage: { input_tokens: null, output_tokens: null },
      estimatedCostUsd: null,
      finishReason: 'length',
    })
  })

  test('gets its thinking back unchanged, and the results of its tool calls in one message', async () => {
    const content = [
      { type: 'thinking', thinking: 'One, twice.', signature: 'c2ln' },
      { type: 'redacted_thinking', data: 'c2VjcmV0' },
      { type: 'tool_use', id: 'toolu_1', name: 'add', input: { by: 1 } },
      { type: 'tool_use', id: 'toolu_2', name: 'add', input: { by: 1 } },
    ]
    const { requests, url } = await mockModels({ m: [claudeSays(content), claudeSays(HI)] })
    const { trialOf } = await runEval(`environment: ${COUNTER},
      agents: [{ name: 'a', model: 'anthropic/m', extraBody: { thinking: { type: 'adaptive' } } }]`)

    const result = (id: string, text: string) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: text,
    })
    expect(requests[1]).toMatchObject({
      path: '/v1/messages',
      headers: { 'x-api-key': MOCK_KEY, 'anthropic-version': '2023-06-01' },
      max_tokens: 32_000,
      thinking: { type: 'adaptive' },
      system: [{ type: 'text', text: 'Count to three.' }],
      tools: [{ name: 'add', input_schema: { type: 'object' } }, { name: 'finish' }],
    })
    expect(requests[1].messages).toEqual([
      { role: 'user', content: [{ type: 'text', text: '0' }] },
      { role: 'assistant', content },
      { role: 'user', content: [result('toolu_1', '1'), result('toolu_2', '2')] },
    ])
    const { records, receipt } = trialOf('a')
    expect(records[1]).toMatchObject({ reasoning: 'One, twice.', finish_reason: 'tool_calls' })
    expect(receipt?.model).toEqual({
      requested: 'anthropic/m',
      answered: ['mock-claude-2026'],
      endpoint: url,
      protocol: 'anthropic-messages',
    })
  })

  test('takes a base URL without the version, and its errors are told apart', async () => {
    const body = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }
    const { url, requests } = await mockModels({ busy: [{ status: 529, body }], key: [refuses(401)] })
    vi.stubEnv('ANTHROPIC_BASE_URL', new URL(url).origin)
    await expect(ask({ model: 'anthropic/busy' })).rejects.toMatchObject({ code: 'provider_unavailable' })
    await expect(ask({ model: 'anthropic/key' })).rejects.toThrow('check ANTHROPIC_API_KEY')
    expect(requests[0].path).toBe('/v1/messages')
  })
})

describe('OpenRouter', () => {
  test("its reported cost stands beside the estimate, with the provider's bill on your own key", async () => {
    const usage = {
      prompt_tokens: 1_000_000,
      completion_tokens: 0,
      cost: 0.25,
      cost_details: { upstream_inference_cost: 5 },
    }
    await mockModels({
      'openai/gpt-4o-mini': [says('Hi', { model: 'openai/gpt-4o-mini', usage })],
      own: [says('Hi', { usage: { ...usage, is_byok: true } })],
    })
    const answer = await ask({ model: 'openrouter/openai/gpt-4o-mini' })
    expect([answer.usage.cost_usd, answer.estimatedCostUsd]).toEqual([0.25, expect.closeTo(0.15)])
    expect((await ask({ model: 'openrouter/own' })).usage.cost_usd).toBe(5.25)
  })

  test('a reply that broke off is a failure, and a flagged prompt is no refused key', async () => {
    const error = { code: 502, message: 'Provider disconnected' }
    await mockModels({
      broken: [{ body: { choices: [{ message: { content: 'Ha' }, finish_reason: 'error', error }] } }],
      flagged: [
        { status: 403, body: { error: { code: 403, message: 'Flagged', metadata: { reasons: ['x'] } } } },
      ],
    })
    await expect(ask({ model: 'openrouter/broken' })).rejects.toThrow('Provider disconnected')
    await expect(ask({ model: 'openrouter/flagged' })).rejects.toMatchObject({ code: 'invalid_request' })
  })
})

test('a compatible server needs no key, and gets the token limit under the name that it knows', async () => {
  const { requests } = await mockModels({ 'llama3.2': [says('Hi')], 'gpt-5': [says('Hi')] })
  vi.stubEnv('OPENAI_API_KEY', '')
  await ask({ model: 'openai/llama3.2', maxOutputTokens: 9 })
  await ask({ model: 'openai/gpt-5', maxOutputTokens: 9 }, { maxOutputTokens: 7 })
  expect(requests).toMatchObject([{ max_tokens: 9 }, { max_completion_tokens: 7 }])
  expect(requests[0].headers.authorization).toBeUndefined()
})

test('a cost limit without a cost is refused before any call or, where only a reply can tell, after one', async () => {
  const { requests } = await mockModels({ m: [says('Hi')] })
  const limited = 'limits: { costUsd: 1 }, attempts: 3, concurrency: 1'
  await expect(runEval(limited, { overrides: { models: ['anthropic/m'] } })).rejects.toThrow(
    'The cost limit cannot be kept: anthropic/m gives no cost',
  )
  expect(requests).toHaveLength(0)

  const { report, trialOf } = await runEval(limited, { overrides: { models: ['openai/m'] } })
  expect(report.trials.flatMap(({ id }) => trialOf(id).codes)).toEqual(Array(3).fill('configuration'))
  expect(requests).toHaveLength(1)
})

describe('a rate limit', () => {
  test("holds back and spaces out calls to the provider's other models, but not another provider's", async () => {
    const other = await mockModels({ m: [says('Hi')] })
    const { requests } = await mockModels({ limited: [refuses(429, 'Wait.', '0.3')], m: [says('Hi')] })
    await expect(ask({ model: 'openai/limited' })).rejects.toMatchObject({ code: 'rate_limited' })
    const elsewhere = await connectModel({ model: 'openai/m', endpoint: other.url }, undefined)
    const whileHeld = vi.fn()
    await elsewhere.call({ messages: [] }, new AbortController().signal, whileHeld)
    await Promise.all([ask({ model: 'openai/m' }), ask({ model: 'openai/m' })])

    expect(whileHeld).not.toHaveBeenCalled()
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(295)
    expect(requests[2].at - requests[0].at).toBeGreaterThanOrEqual(395)
  })

  test("spends none of the time of an Agent that another's call held back", async () => {
    const limit = refuses(429, 'Wait.', '5')
    const { requests } = await mockModels({ limited: [limit, says('Hi')], m: [says('Hi')] })
    const { trialOf } = await runEval(`limits: { seconds: 4.5 }, agents: [
      { name: 'first', model: 'openai/limited' },
      { name: 'held', model: 'openai/m', async harness({ agent }) {
        await new Promise((resolve) => setTimeout(resolve, 1_500))
        return (await agent.complete({ messages: [{ role: 'user', content: 'Hello?' }] })).text
      } },
    ]`)

    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(4_990)
    expect(trialOf('held').result).toMatchObject({ output: 'Hi', stop_reason: null, usage: { calls: 1 } })
    expect(latencyOf(trialOf('held').receipt!)?.ms).toBeLessThan(4_500)
  })
})
