import fc from 'fast-check'
import { expect, test } from 'vitest'
import { agentSpans, attributesOf, modelSpan, requestOf, said, span } from '@/test/compose/traces'
import { readRun } from '@/test/read-run'
import { temporaryFolder } from '@/test/temporary-folder'

const read = (content: unknown) => readRun(temporaryFolder({ 'traces.json': content }))
const readSpans = (...spans: object[]) => read(requestOf(spans))
const usage = (input: number) => ({ 'gen_ai.usage.input_tokens': input, 'gen_ai.usage.output_tokens': 1 })
const AGENT = { 'gen_ai.operation.name': 'invoke_agent' }

test('calls and tools become turns, each request holding only what is new', async () => {
  const { records, tasks, job, results } = await readSpans(...agentSpans({ attributes: { 'user.id': 'u7' } }))
  expect(records).toMatchObject([
    { turn: 1, messages: [{ content: 'Is it raining?' }], tool_calls: [{ id: 'c1' }], duration_ms: 800 },
    { turn: 1, action: 'sky', arguments: { city: 'Oslo' }, tool_call_id: 'c1', observation: 'clear' },
    { turn: 2, messages_offset: 1, message_count: 3, text: 'No.' },
  ])
  expect([tasks[0].input, job.agents[0].name]).toEqual(['Is it raining?', 'gpt-4o (forecast)'])
  expect(results).toMatchObject([
    { output: 'No.', metadata: { 'user.id': 'u7', 'service.name': 'forecast' } },
  ])
})

test.each([
  ['"Rain.\\nWind."', 'Rain.\nWind.'],
  ['"Rain" is forecast', '"Rain" is forecast'],
  ['{"sky":"grey"}', { sky: 'grey' }],
])("a tool's result that is recorded as %s is what the tool returned", async (result, observation) => {
  const attributes = { 'ai.operationId': 'ai.toolCall', 'ai.toolCall.result': result }
  const { records } = await readSpans(span({}), modelSpan({ id: 2 }), span({ id: 3, attributes }))
  expect(records.find(({ kind }) => kind === 'environment.step')).toMatchObject({ observation })
})

test('the order, the repeats and the split of spans over requests change nothing', async () => {
  const spans = [...agentSpans(), ...agentSpans({ trace: 2 })]
  const { records, trials } = await readSpans(...spans)
  const property = fc.asyncProperty(
    fc.shuffledSubarray([...spans, ...spans], { minLength: 16 }),
    async (sent) => {
      const lines = sent.map((each) => JSON.stringify(requestOf([each])))
      expect(await read(lines.join('\n'))).toMatchObject({ records, trials })
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 10 })
})

test("Tempo's names, ids in base64 and times as bare numbers are read alike", async () => {
  const inBase64 = (hex: string) => Buffer.from(hex, 'hex').toString('base64')
  const spans = agentSpans().map((each) => ({
    ...each,
    ...{
      traceId: inBase64(each.traceId),
      spanId: inBase64(each.spanId),
      parentSpanId: inBase64(each.parentSpanId),
    },
  }))
  const text = JSON.stringify({ batches: [{ instrumentationLibrarySpans: [{ spans }] }] }).replace(
    /Nano":"(\d+)"/g,
    'Nano":$1',
  )
  const [tempo, plain] = [await read(text), await readSpans(...agentSpans())]
  expect([tempo.records, tempo.job.id]).toEqual([plain.records, plain.job.id])
})

test.each([
  [
    'repeat their calls',
    [
      span({ attributes: { ...AGENT, ...usage(200) } }),
      modelSpan({ id: 2 }),
      modelSpan({ id: 3, parent: 2 }),
      modelSpan({ id: 4 }),
    ],
    2,
    200,
  ],
  [
    'alone have usage',
    [
      span({ attributes: { ...AGENT, ...usage(70) } }),
      ...[2, 3].map((id) => span({ id, attributes: { 'gen_ai.request.model': 'm' } })),
    ],
    2,
    70,
  ],
  ['hold no call', [span({ attributes: { ...AGENT, ...usage(70) } })], 1, 70],
  ['are each other’s parents', [modelSpan({ id: 2, parent: 3 }), modelSpan({ id: 3, parent: 2 })], 1, 100],
])('usage counts once where wrappers %s', async (_, spans, calls, input_tokens) => {
  expect((await readSpans(...spans)).results[0].usage).toMatchObject({ calls, input_tokens })
})

const event = (name: string, attributes: object) => ({ name, attributes: attributesOf(attributes) })
const OLD = {
  'gen_ai.system': 'openai',
  'gen_ai.request.model': 'm',
  'gen_ai.usage.prompt_tokens': 50,
  'gen_ai.usage.completion_tokens': '5',
  'gen_ai.usage.cache_read_input_tokens': 20,
}

test.each([
  [
    'the older conventions',
    {
      attributes: {
        ...OLD,
        'gen_ai.prompt.0.role': 'user',
        'gen_ai.prompt.0.content': 'Hi',
        'gen_ai.completion.0.content': 'Hello',
        'gen_ai.completion.0.tool_calls.0.name': 'wave',
      },
    },
  ],
  [
    'events',
    {
      attributes: OLD,
      more: {
        events: [
          event('gen_ai.user.message', { content: 'Hi' }),
          event('gen_ai.choice', {
            message: { content: 'Hello', tool_calls: [{ function: { name: 'wave' } }] },
          }),
        ],
      },
    },
  ],
  [
    'OpenInference',
    {
      attributes: {
        ...usage(999),
        'openinference.span.kind': 'LLM',
        'llm.model_name': 'm',
        'llm.token_count.prompt': 50,
        'llm.token_count.completion': 5,
        'llm.token_count.prompt_details.cache_read': 20,
        'llm.input_messages.0.message.role': 'user',
        'llm.input_messages.0.message.contents.0.message_content.text': 'Hi',
        'llm.output_messages.0.message.content': 'Hello',
        'llm.output_messages.1.message.tool_calls.0.tool_call.function.name': 'wave',
      },
    },
  ],
  [
    'AI SDK 4',
    {
      name: 'ai.streamText.doStream',
      attributes: {
        'ai.model.id': 'm',
        'ai.usage.promptTokens': 50,
        'ai.usage.completionTokens': 5,
        'ai.usage.cachedInputTokens': 20,
        'ai.prompt.messages': [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }],
        'ai.response.text': 'Hello',
        'ai.response.toolCalls': [{ toolCallId: 'c', toolName: 'wave', args: '{}' }],
      },
    },
  ],
  [
    "Langfuse's SDK",
    {
      attributes: {
        'langfuse.observation.type': 'generation',
        'langfuse.observation.model.name': 'm',
        'langfuse.observation.usage_details': { input: 30, input_cached_tokens: 20, output: 5 },
        'langfuse.observation.input': 'Hi',
        'langfuse.observation.output': {
          role: 'assistant',
          content: 'Hello',
          tool_calls: [{ function: { name: 'wave' } }],
        },
      },
    },
  ],
])('%s give the call', async (_, parts) => {
  expect((await readSpans(span(parts))).records).toMatchObject([
    {
      model: 'm',
      messages: [{ role: 'user', content: 'Hi' }],
      text: 'Hello',
      tool_calls: [{ function: { name: 'wave' } }],
      usage: { input_tokens: 50, cached_input_tokens: 20, output_tokens: 5 },
    },
  ])
})

test("a call within a tool is a subagent's", async () => {
  const { records, results } = await readSpans(...agentSpans(), modelSpan({ id: 5, parent: 3 }))
  expect(records.map(({ parent }) => parent)).toEqual([undefined, undefined, 2, undefined])
  expect(results).toMatchObject([{ turns: 2, usage: { calls: 3 } }])
})

test('an error is told, and is no score', async () => {
  const status = { code: 'STATUS_CODE_ERROR', message: 'prompt is too long' }
  expect((await readSpans(modelSpan({ more: { status } }))).results).toMatchObject([
    { status: 'succeeded', error_code: null, error_message: status.message, stop_reason: 'max_context' },
  ])
})

test('a Task is an input, whatever the system prompt, and long ones that begin alike stay apart', async () => {
  const long = 'Please read the following ticket with care, and then sort it into a queue: '
  const asking = (trace: number, system: string, asked: string) =>
    modelSpan({
      trace,
      attributes: { 'gen_ai.input.messages': [said('system', system), said('user', asked)] },
    })
  const { trials } = await readSpans(
    asking(1, 'A', `${long}1`),
    asking(2, 'B', `${long}1`),
    asking(3, 'B', `${long}2`),
  )
  expect(trials.map(({ attempt }) => attempt)).toEqual([1, 2, 1])
})

test('keys are masked by their name and by their form', async () => {
  const [named, formed] = ['x7Kq2mZp9Lw4Rt8v', 'sk-abcdefghij0123456789']
  const run = await readSpans(
    modelSpan({ asked: `Use ${named} or ${formed}`, attributes: { 'http.request.header.x-api-key': named } }),
  )
  expect(JSON.stringify(run.steps)).not.toMatch(new RegExp(`${named}|${formed}`))
  expect(run.warnings).toEqual([expect.stringContaining('masked')])
})

test.each([
  ['Why does redis://app:x7Kq2mZp9@cache:6379 fail?', 'Why does redis://app:#@cache:6379 fail?'],
  ['Set it to postgres://user:password@localhost', 'Set it to postgres://#'],
  ['Is order-4711 in reports/q3.pdf?', 'Is order-4711 in reports/q3.pdf?'],
])('the prompt %j loses nothing but a password', async (asked, kept) => {
  const attributes = { 'messaging.kafka.message.key': 'order-4711', 'aws.s3.key': 'reports/q3.pdf' }
  const { tasks, steps } = await readSpans(modelSpan({ asked, attributes }))
  expect(tasks[0].input).toBe(kept.replace('#', '[masked on import]'))
  expect(JSON.stringify(steps)).not.toContain('x7Kq2mZp9')
})

test('an attribute that is a list or an object loses nothing but its keys', async () => {
  const [named, listed, formed] = ['x7Kq2mZp9Lw4Rt8v', 'p3Vn8cXs5Hd1Jf6b', 'sk-abcdefghij0123456789']
  const typed = (value) => {
    if (typeof value === 'string') return { stringValue: value }
    if (Array.isArray(value)) return { arrayValue: { values: value.map(typed) } }
    const values = Object.entries(value).map(([key, item]) => ({ key, value: typed(item) }))
    return { kvlistValue: { values } }
  }
  const asked = (key) => `Get profile-42 from redis://app:${key}@cache with ${key}`
  const call = { type: 'tool_call', id: 'c1', name: 'get', arguments: { key: 'profile-42', password: named } }
  const { values } = typed({
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': [said('user', asked(formed))],
    'gen_ai.output.messages': [{ role: 'assistant', parts: [call] }],
    'http.request.header.x-api-key': [listed],
  }).kvlistValue
  const { tasks, records, steps } = await readSpans(span({ more: { attributes: values } }))
  expect(tasks[0].input).toBe(asked('[masked on import]'))
  expect(JSON.stringify(records[0].tool_calls)).toContain('profile-42')
  expect(JSON.stringify(steps)).not.toMatch(new RegExp(`${named}|${listed}|${formed}`))
})

test('a trace with no model call makes no Trial', async () => {
  const embedding = span({ trace: 2, attributes: { 'gen_ai.operation.name': 'embeddings', ...usage(5) } })
  const { trials, warnings } = await readSpans(modelSpan(), embedding)
  expect([trials.length, warnings]).toEqual([1, [expect.stringContaining('1 trace with no model call')]])
  await expect(readSpans(span())).rejects.toThrow('none has a model call')
})
