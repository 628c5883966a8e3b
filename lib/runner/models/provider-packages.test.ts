import { createAnthropic } from '@ai-sdk/anthropic'
import { createGoogleGenerativeAI } from '@ai-sdk/google'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import type { Harness } from '@/lib/sdk'
import { mockModels, says } from '@/test/mocks/model'
import { mockProviders } from '@/test/mocks/providers'
import { KEYS } from '@/test/mocks/providers/server'
import { playHarness } from '@/test/play-harness'
import { runEval } from '@/test/run-eval'
import { connectModel } from './connect'
import { divertGlobalFetch } from './global-fetch'
import { routeModel } from './providers'

divertGlobalFetch()

const HI = [{ role: 'user', content: 'Hi' }]

async function ask(settings: Parameters<typeof connectModel>[0], request = {}) {
  const model = await connectModel(settings, undefined)
  return model.call({ messages: HI, ...request }, new AbortController().signal)
}

const MODELS = [
  { model: 'openai/gpt-6-astra', api: 'responses', reasoning: 'high', protocol: 'openai-responses' },
  { model: 'openai/gpt-4.1', protocol: 'openai-chat' },
  { model: 'openai/deepseek-v4-pro', protocol: 'openai-chat' },
  { model: 'azure/mine', api: 'responses', reasoning: 'low', protocol: 'openai-responses' },
  { model: 'azure/gpt-5-mini', maxOutputTokens: 500, protocol: 'openai-chat' },
  { model: 'anthropic/claude-haiku-4-5', reasoning: 'medium', protocol: 'anthropic-messages' },
  { model: 'anthropic/claude-opus-5-5', reasoning: 'max', protocol: 'anthropic-messages' },
  { model: 'anthropic/claude-sonnet-5-6', protocol: 'anthropic-messages' },
  { model: 'google/gemini-2.5-flash', reasoning: 'low', protocol: 'gemini' },
  { model: 'google/gemini-3.5-flash', reasoning: 'high', protocol: 'gemini' },
] as const

async function mockAll(...[script]: Parameters<typeof mockProviders>) {
  const providers = await mockProviders(script, { aliases: { mine: 'gpt-5.6-luna' } })
  vi.stubEnv('AZURE_BASE_URL', providers.url)
  vi.stubEnv('AZURE_API_KEY', KEYS.azure)
  return providers
}

test('the native loop plays a tool-using episode with every provider, which gets its reasoning back', async () => {
  const { exchanges } = await mockAll()
  const agents = MODELS.map(({ protocol, ...settings }) => ({ name: settings.model, ...settings }))
  const { trialOf } = await runEval(`agents: ${JSON.stringify(agents)}, environment: {
    instructions: 'Be brief.',
    reset: (_state, task) => ({ observation: task.input }),
    actions: { weather: { description: 'Looks.', arguments: z.object({ city: z.string(), days: z.int().optional() }),
      run: ({ city }) => ({ observation: 'Sunny in ' + city }) } } }`)

  for (const { model, protocol } of MODELS) {
    const { result, receipt, records } = trialOf(model)
    expect({ model, result, receipt }).toMatchObject({
      model,
      result: {
        error_message: null,
        output: 'Hello? | Sunny in Lima | Sunny in Oslo',
        usage: { calls: 2, input_tokens: 2000, cached_input_tokens: 800, output_tokens: 200 },
      },
      receipt: { model: { protocol } },
    })
    expect(JSON.stringify(records)).not.toMatch(/warnings|provider_parts/)
  }
  expect(exchanges.map(({ status }) => status)).toEqual(Array(20).fill(200))
})

test.each(MODELS)('$model takes a schema with a plain integer, an image and a PDF', async (settings) => {
  const { exchanges } = await mockAll(() => ({ parts: [{ text: '{"count":3}' }] }))
  const media = ['data:image/png;base64,YmlyZA==', 'data:application/pdf;base64,JVBERi0=']
  const content = [
    { type: 'text', text: 'Count.' },
    { type: 'image_url', image_url: { url: media[0] } },
    { type: 'file', file: { filename: 'a.pdf', file_data: media[1] } },
  ]
  for (const shape of [{ count: z.int() }, { count: z.int(), note: z.string().optional() }]) {
    const json = z.toJSONSchema(z.object(shape))
    expect((await ask(settings, { messages: [{ role: 'user', content }], json })).text).toBe('{"count":3}')
  }
  expect(exchanges[0].conversation).toMatchObject({ media, schema: { required: ['count'] } })
})

test.each(['openai', 'azure', 'anthropic', 'google'])(
  '%s: a wrong key and a misspelt model are told apart',
  async (provider) => {
    await mockAll()
    const { model } = MODELS.find((each) => each.model.startsWith(provider))!
    for (const api of /openai|azure/.test(provider) ? (['chat', 'responses'] as const) : [undefined])
      await expect(ask({ model: `${model}x-y`, api })).rejects.toMatchObject({ code: 'unknown_model' })
    vi.stubEnv('OTHER_KEY', 'not-the-key-12345')
    await expect(ask({ model, keyVariable: 'OTHER_KEY' })).rejects.toMatchObject({ code: 'authentication' })
  },
)

test("a misspelt model stops the Job at once, in the provider's words", async () => {
  const { exchanges } = await mockAll()
  const { report } = await runEval('attempts: 3, concurrency: 1', {
    overrides: { models: ['anthropic/claude-hiku'] },
  })
  expect(exchanges).toHaveLength(1)
  expect(report.ending_cause).toEqual({
    code: 'unknown_model',
    message: expect.stringContaining('model: claude-hiku'),
  })
})

test("Responses is the default at OpenAI's own address, unless `extraBody` is written for chat", () => {
  vi.stubEnv('OPENAI_API_KEY', 'k')
  vi.stubEnv('OPENAI_BASE_URL', '')
  const protocolOf = (settings: object) => routeModel({ model: 'openai/m', ...settings }, null).protocol.name
  const settings = [
    {},
    { api: 'chat' },
    { extraBody: { reasoning_effort: 'low' } },
    { endpoint: 'http://localhost:1/v1' },
  ]
  expect(settings.map(protocolOf)).toEqual(['openai-responses', 'openai-chat', 'openai-chat', 'openai-chat'])
  vi.unstubAllEnvs()
})

test("a Claude's output limit is its own, and a setting that cannot be sent is a warning", async () => {
  const { exchanges } = await mockAll()
  const { warnings } = await ask({ model: 'anthropic/claude-opus-5-5', temperature: 0, reasoning: 'minimal' })
  expect(JSON.parse(exchanges[0].body)).toMatchObject({
    max_tokens: 128_000,
    output_config: { effort: 'low' },
  })
  expect(warnings).toEqual([expect.stringContaining('`reasoning`'), expect.stringContaining('`temperature`')])
})

test("what AI SDK 7 adds to a call is sent, or named in the call's warnings and its record", async () => {
  const { exchanges } = await mockAll()
  let warnings
  const harness: Harness = async ({ agent }) => {
    const prompt = [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }]
    const providerOptions = { openai: { user: 'u' }, google: {} }
    const options = { prompt, reasoning: 'low', seed: 4, topK: 2, novelty: 1, providerOptions }
    ;({ warnings } = await agent.languageModel.doGenerate(options))
  }
  const { records } = await playHarness(harness, { model: 'openai/gpt-5-mini' })
  expect(JSON.parse(exchanges[0].body)).toMatchObject({ reasoning_effort: 'low', seed: 4, user: 'u' })
  const named = ['novelty', 'providerOptions.google', 'topK'].map((name) => expect.stringContaining(name))
  expect([warnings.map(({ message }) => message), records[1].warnings]).toEqual([named, named])
})

test('a paused turn goes on, and reads as one reply', async () => {
  await mockAll(({ assistantTexts }) =>
    assistantTexts.length === 0 ? { parts: [{ text: 'Li' }], ending: 'pause' } : { parts: [{ text: 'ma' }] },
  )
  const harness: Harness = async ({ agent }) => (await agent.complete({ messages: HI })).text
  const { result } = await playHarness(harness, { model: 'anthropic/claude-haiku-4-5' })
  expect(result).toMatchObject({ output: 'Lima', usage: { calls: 2 } })
})

test.each([
  [
    (url: string) => createAnthropic({ baseURL: `${url}/v1`, apiKey: KEYS.anthropic })('claude-sonnet-4-6'),
    0.00342,
  ],
  [
    (url: string) =>
      createGoogleGenerativeAI({ baseURL: `${url}/v1beta`, apiKey: KEYS.gemini })('gemini-2.5-flash'),
    0.000442,
  ],
])(
  'a model object plays an episode, and each call is recorded once and priced (%#)',
  async (create, costOfCall) => {
    const { url } = await mockAll()
    const harness: Harness = async ({ agent }) => {
      const tools = [
        {
          name: 'weather',
          description: 'Looks.',
          parameters: z.toJSONSchema(z.object({ city: z.string() })),
        },
      ]
      const { message, toolCalls } = await agent.complete({ messages: HI, tools, reasoning: 'low' })
      const results = toolCalls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content: 'Sun' }))
      return (await agent.complete({ messages: [...HI, message, ...results], tools, reasoning: 'low' })).text
    }
    const { result, records, measured } = await playHarness(harness, { model: create(url) })
    expect(result).toMatchObject({
      output: 'Hi | Sun | Sun',
      usage: { calls: 2, estimated_cost_usd: expect.closeTo(2 * costOfCall, 9) },
    })
    expect(records[1]).toMatchObject({
      reasoning: 'Lima comes first.\n\nOslo comes next.',
      finish_reason: 'tool_calls',
    })
    expect(measured.model.protocol).toBe('ai-sdk')
  },
)

test("a model object's failures are told apart like any provider's", async () => {
  const { url } = await mockAll(() => ({ error: { status: 429, headers: { 'retry-after': '0' } } }))
  const failureWith = (apiKey: string) =>
    ask({ model: createAnthropic({ baseURL: `${url}/v1`, apiKey })('claude-haiku-4-5') })
  await expect(failureWith('wrong')).rejects.toMatchObject({ code: 'authentication' })
  await expect(failureWith(KEYS.anthropic)).rejects.toMatchObject({ code: 'rate_limited', retryAfterMs: 0 })
})

test("a model object may throw a gateway's own errors, or ignore its signal", async () => {
  const object = (doGenerate) =>
    ({ specificationVersion: 'v3', provider: 'gateway', modelId: 'm', doGenerate }) as const
  const refused = object(() => Promise.reject(Object.assign(new Error('No.'), { statusCode: 401 })))
  await expect(ask({ model: refused })).rejects.toMatchObject({ code: 'authentication' })
  const { result } = await playHarness(({ agent }) => agent.complete({ messages: HI }), {
    model: object(() => new Promise(() => {})),
    limits: { seconds: 0.05 },
  })
  expect(result.stop_reason).toBe('max_seconds')
})

test('a temperature is sent where `extraBody` turns reasoning off', async () => {
  const { requests } = await mockModels(() => says('Hi'))
  await ask({ model: 'openai/gpt-5.1', temperature: 0, extraBody: { reasoning_effort: 'none' } })
  expect(requests[0]).toMatchObject({ temperature: 0, reasoning_effort: 'none' })
})

test('a reply past the size limit is refused, and not tried again', async () => {
  await mockModels({ m: [says('a'.repeat(20_000_001))] })
  await expect(ask({ model: 'openai/m' })).rejects.toMatchObject({
    code: 'invalid_request',
    message: expect.stringContaining('20 MB'),
  })
})
