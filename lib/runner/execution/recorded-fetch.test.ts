import { setTimeout as sleep } from 'node:timers/promises'
import Anthropic from '@anthropic-ai/sdk'
import { GoogleGenAI } from '@google/genai'
import OpenAI from 'openai'
import { expect, test, vi } from 'vitest'
import type { Harness, HarnessContext } from '@/lib/sdk'
import { mockModels, refuses, says } from '@/test/mocks/model'
import { mockProviders } from '@/test/mocks/providers'
import { playHarness } from '@/test/play-harness'
import { runEval } from '@/test/run-eval'
import { divertGlobalFetch } from '../models/global-fetch'

divertGlobalFetch()

const HI = [{ role: 'user', content: 'Hi' }] as const
const NOW = { 'retry-after': '0' }

async function readAll(stream: AsyncIterable<unknown>) {
  for await (const event of stream) void event
}

const chat = (settings = {}) =>
  new OpenAI(settings).chat.completions.create({ model: 'gpt-4o-mini', messages: [...HI] })
const claude = (model = 'claude-haiku-4-5') =>
  new Anthropic().messages.create({ model, max_tokens: 9, messages: [...HI] })
const STREAMS = {
  chat: async () =>
    readAll(
      await new OpenAI().chat.completions.create({ model: 'gpt-4.1', messages: [...HI], stream: true }),
    ),
  responses: async () =>
    readAll(await new OpenAI().responses.create({ model: 'gpt-4.1', input: 'Hi', stream: true })),
  anthropic: async () =>
    readAll(new Anthropic().messages.stream({ model: 'claude-haiku-4-5', max_tokens: 9, messages: [...HI] })),
  gemini: async () =>
    readAll(
      await new GoogleGenAI({}).models.generateContentStream({ model: 'gemini-2.5-flash', contents: 'Hi' }),
    ),
}

const doing =
  (work: (context: HarnessContext) => Promise<unknown>): Harness =>
  async (context) =>
    void (await work(context))

test('`agent.fetch` records a call once, with the list price and no `model` on the Agent', async () => {
  await mockProviders()
  const { result } = await playHarness(doing(({ agent }) => chat({ fetch: agent.fetch })))
  // gpt-4o-mini per million: $0.15 in, $0.075 cached, $0.60 out.
  expect(result.usage).toMatchObject({ calls: 1, estimated_cost_usd: expect.closeTo(180 / 1e6, 9) })
})

test.each([
  [{ turns: 2 }, 'max_turns', 2],
  [{ costUsd: 0.0005 }, 'max_cost', 3],
])('the limit %o holds, and the Trial is scored', async (limits, stop_reason, count) => {
  const { exchanges } = await mockProviders()
  const forever = doing(async () => {
    for (;;) await chat()
  })
  expect((await playHarness(forever, { limits })).result).toMatchObject({ status: 'succeeded', stop_reason })
  expect(exchanges).toHaveLength(count)
})

test('a call that is never answered ends at the time limit', async () => {
  await mockProviders(() => ({ delayMs: Infinity }))
  const { result } = await playHarness(
    doing(() => claude()),
    { limits: { seconds: 0.3 } },
  )
  expect(result).toMatchObject({ status: 'succeeded', stop_reason: 'max_seconds' })
})

test("an outage is the provider's though the Harness swallows it, and the client adds no tries", async () => {
  const { exchanges } = await mockProviders(() => ({ error: { status: 529, headers: NOW } }))
  let seen
  const { result } = await playHarness(doing(() => claude().catch((error) => (seen = error.status))))
  expect([result.error_code, seen, exchanges.length]).toEqual(['provider_unavailable', 529, 3])
})

/** Gives up, as a client does at its timeout, once the provider has failed and Trialbook waits to try again. */
async function giveUpOn(model: string, requests: unknown[]) {
  const sent = requests.length
  const timeout = new AbortController()
  void vi
    .waitUntil(() => requests.length > sent, { interval: 5, timeout: 9000 })
    .then(() => sleep(100))
    .then(() => timeout.abort())
  return new OpenAI().chat.completions.create({ model, messages: [...HI] }, { signal: timeout.signal })
}

test('a client that gives up while an outage is waited out is not at fault, be its error thrown or swallowed', async () => {
  const { requests } = await mockModels(() => refuses(503, 'Down.', '60'))
  const thrown = await playHarness(doing(() => giveUpOn('m', requests)))
  const swallowed = await playHarness(doing(() => giveUpOn('m', requests).catch(() => {})))
  expect([thrown, swallowed].map(({ result }) => result.error_code)).toEqual(
    Array(2).fill('provider_unavailable'),
  )
})

test('a call that its client gave up is not sent again, and takes no turn', async () => {
  const { requests } = await mockModels({ m: [refuses(503, 'Down.', '0.4'), says('Hi')] })
  const { result } = await playHarness(async () => {
    await giveUpOn('m', requests).catch(() => sleep(500))
    await new OpenAI().chat.completions.create({ model: 'm', messages: [...HI] })
  })
  expect([result.status, result.turns, requests.length]).toEqual(['succeeded', 1, 2])
})

/** Plays a Harness whose `fetch` is answered by `serve`, with no server. */
function playAgainst(
  serve: (body: Record<string, unknown>) => Response,
  work: (client: OpenAI) => Promise<unknown>,
) {
  vi.stubGlobal('fetch', async (_url, { body }) => serve(JSON.parse(body)))
  const baseURL = 'http://127.0.0.1:9/v1'
  return playHarness(
    doing(({ agent }) => work(new OpenAI({ baseURL, apiKey: 'none', fetch: agent.fetch }))),
  ).finally(() => vi.unstubAllGlobals())
}
const STREAMED = { model: 'm', messages: [...HI], stream: true } as const
const event = (choice: object) => `data: ${JSON.stringify({ model: 'm', choices: [choice] })}\n\n`

test('a server may refuse `stream_options`, and send its events as plain text', async () => {
  const usage = { prompt_tokens: 7, completion_tokens: 2 }
  const { result, records } = await playAgainst(
    ({ stream_options }) =>
      stream_options
        ? Response.json({ detail: [{ loc: ['body', 'stream_options'] }] }, { status: 422 })
        : new Response(event({ delta: { content: 'Lima' }, finish_reason: 'stop', usage })),
    async (client) => readAll(await client.chat.completions.create(STREAMED)),
  )
  expect(result).toMatchObject({ status: 'succeeded', usage: { calls: 1, input_tokens: 7 } })
  expect(records.at(-1)).toMatchObject({ text: 'Lima' })
})

test("a client's signal ends a stream that has stalled", async () => {
  let upstream
  const body = new ReadableStream({ start: (controller) => void (upstream = controller) })
  upstream.enqueue(Buffer.from(event({ delta: { content: 'Li' } })))
  const { result } = await playAgainst(
    () => new Response(body, { headers: { 'content-type': 'text/event-stream' } }),
    async (client) => {
      const stream = await client.chat.completions.create(STREAMED)
      for await (const chunk of stream) if (chunk) stream.controller.abort()
      upstream.enqueue(Buffer.from(event({ delta: {}, finish_reason: 'stop' })))
      upstream.close()
    },
  )
  expect(result.status).toBe('succeeded')
})

test("an Agent's `prices` are its `model`'s, and not those of another that its client calls", async () => {
  await mockProviders()
  const { result } = await playHarness(
    doing(() => chat()),
    { model: 'openai/tuned', prices: { input: 90, output: 90 } },
  )
  expect(result.usage.estimated_cost_usd).toBeCloseTo(180 / 1e6, 9)
})

test.each(
  Object.keys(STREAMS).flatMap((name) =>
    ['hang-up', 'early-end', 'error-event'].map((breaks) => [name, breaks]),
  ),
)("a stream of %s that meets %s is the provider's failure, and is not sent twice", async (name, breaks) => {
  const { exchanges } = await mockProviders(() => ({
    parts: [{ text: 'One two three four. '.repeat(9) }],
    breaks,
  }))
  const { result, records } = await playHarness(doing(STREAMS[name]))
  expect([result.error_code, exchanges.length]).toEqual(['provider_unavailable', 1])
  // What the Agent had read by then is kept.
  expect(records.at(-1)).toMatchObject({ text: expect.stringMatching(/^One/) })
})

test.each(Object.keys(STREAMS))("a stream of %s that is cut off or refused is the Agent's", async (name) => {
  const endings = ['cut-off', 'refusal']
  await mockProviders(() => ({ parts: [{ text: 'One' }], ending: endings.shift() }))
  expect((await playHarness(doing(STREAMS[name]))).result.stop_reason).toBe('max_output_tokens')
  expect((await playHarness(doing(STREAMS[name]))).result.stop_reason).toBe('refusal')
})

test("the client's own error for a full context, a wrong key or a misspelt model is taken for its cause", async () => {
  await mockProviders(() => ({ error: { status: 400, message: 'prompt is too long: 9 tokens > 8 maximum' } }))
  expect((await playHarness(doing(() => claude()))).result).toMatchObject({
    status: 'succeeded',
    stop_reason: 'max_context',
  })
  expect((await playHarness(doing(() => claude('claude-hiku')))).result.error_code).toBe('unknown_model')
  const played = await playHarness(doing(() => chat({ apiKey: 'sk-typed-into-the-code-123' })))
  expect(played.result.error_code).toBe('authentication')
  expect(JSON.stringify(played)).not.toContain('typed-into')
})

test("other traffic, and the model calls of an action or a Verifier, are not the Agent's", async () => {
  const { url, requests } = await mockModels(() => says('Hi'))
  const post = (path: string, body: object) =>
    `fetch('${url}${path}', { method: 'POST', body: '${JSON.stringify(body)}' }).then(({ ok }) => ok)`
  const call = post('/chat/completions', { model: 'm', messages: HI })
  const { trialOf } = await runEval(`
    environment: { reset: () => ({}), actions: { ask: { description: '', arguments: z.object({}), run: async () => ({ observation: await ${call} }) } } },
    agents: [{ name: 'a', async harness({ environment }) {
      await ${post('/channels/1/messages', { messages: ['Hi'] })}
      await ${post('/forms/responses', { input: 'Hi' })}
      await fetch('data:,', null)
      await environment.step('ask')
    } }],
    verifiers: [{ name: 'asks', check: () => ${call} }]`)

  expect(requests).toHaveLength(4)
  expect(trialOf('a')).toMatchObject({ score: 1, result: { usage: { calls: 0 } } })
})

const TOLD = [
  { role: 'user', content: 'Hi' },
  { role: 'assistant', content: [{ type: 'tool_use', id: 't1', name: 'look', input: { at: 1 } }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 't1', content: 'Seen.' }] },
  { role: 'assistant', content: 'Done.' },
]

test('a Harness may return its own transcript and usage', async () => {
  const { result, records } = await playHarness(() => ({
    messages: TOLD,
    usage: { prompt_tokens: 30, completion_tokens: 4, cost_usd: 0.5 },
  }))
  expect(records.slice(1)).toMatchObject([
    { kind: 'message', role: 'user' },
    { reconstructed: true, tool_calls: [{ id: 't1', function: { name: 'look', arguments: '{"at":1}' } }] },
    { kind: 'message', role: 'tool', tool_call_id: 't1', content: 'Seen.' },
    { text: 'Done.' },
  ])
  expect(result.usage).toMatchObject({ calls: 2, input_tokens: 30, cost_usd: 0.5, calls_missing_cost: 0 })
})

test('what a Harness returns of calls that were recorded is not counted twice', async () => {
  await mockProviders()
  const { result, records } = await playHarness(async () => ({ messages: TOLD, usage: (await chat()).usage }))
  expect(records).toHaveLength(2)
  expect(result.usage).toMatchObject({
    calls: 1,
    input_tokens: 1000,
    estimated_cost_usd: expect.closeTo(180 / 1e6, 9),
  })
})

test.each([
  ['Bedrock', { inputTokens: 10, outputTokens: 4, cacheReadInputTokens: 80, cacheWriteInputTokens: 10 }],
  ['AI SDK 7', { inputTokens: 100, outputTokens: 4, inputTokenDetails: { cacheReadTokens: 80 } }],
  [
    'the Agents SDK',
    { inputTokens: 100, outputTokens: 4, inputTokensDetails: [{ cached_tokens: 30 }, { cached_tokens: 50 }] },
  ],
  ['LangChain', { input_tokens: 100, output_tokens: 4, input_token_details: { cache_read: 80 } }],
])('the cached tokens in a usage of %s are counted', async (_name, usage) => {
  const { result } = await playHarness(() => ({ usage }))
  expect(result.usage).toMatchObject({ input_tokens: 100, cached_input_tokens: 80, output_tokens: 4 })
})

test("LangChain's message objects are read through their JSON", async () => {
  const messages = ['HumanMessage', 'AIMessage'].map((name) => ({
    toJSON: () => ({
      lc: 1,
      type: 'constructor',
      id: ['langchain_core', 'messages', name],
      kwargs: { content: name },
    }),
  }))
  const { records } = await playHarness(() => ({ messages }))
  expect(records.slice(1)).toMatchObject([{ role: 'user', content: 'HumanMessage' }, { text: 'AIMessage' }])
})
