import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { claudeSays, MOCK_KEY, mockModels, OVERFLOW, refuses, says, stops } from '@/test/mocks/model'
import { mockProviders } from '@/test/mocks/providers'
import { KEYS } from '@/test/mocks/providers/server'
import { playProgram } from '@/test/play-program'
import { temporaryFolder } from '@/test/temporary-folder'

const OPENAI = { model: 'openai/m' }
const CRASH = `const reply = await chat(); if (!reply.ok) throw new Error(await reply.text())`
const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`
const word = (content: string, finish_reason: string | null = null) =>
  event({ model: 'm-1', choices: [{ index: 0, delta: { content }, finish_reason }] })

/** Sends a first word, and the rest only when the program says that it has that one. */
async function mockStream(rest: (response: ServerResponse) => void) {
  const bodies: unknown[] = []
  let stream: ServerResponse
  const server = createServer(async (request, response) => {
    if (request.url === '/go-on') return void response.end(() => rest(stream))
    bodies.push(await json(request))
    stream = response.writeHead(200, { 'content-type': 'text/event-stream' })
    stream.write(word('Hel'))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  vi.stubEnv('OPENAI_BASE_URL', url)
  vi.stubEnv('OPENAI_API_KEY', MOCK_KEY)
  onTestFinished(() => {
    vi.unstubAllEnvs()
    server.close().closeAllConnections()
  })
  const reader = `let text = ''
    for await (const bytes of (await chat({ stream: true })).body) {
      if (!text) await fetch('${url}/go-on')
      text += Buffer.from(bytes)
    }
    await answer(text)`
  return { bodies, reader }
}

test("a call goes to the Agent's model with the real key and every field, and is recorded", async () => {
  const { requests } = await mockModels({ m: [says('Hello.', { usage: { prompt_tokens: 9 }, novelty: 1 })] })
  const { result, calls } = await playProgram(
    `const messages = [{ role: 'assistant', content: 'A', tool_calls: null }, { role: 'user', content: 'B' }]
    await answer(await (await chat({ messages, seed: 7, made_up: { a: 1 }, temperature: 0.3 })).json())`,
    OPENAI,
  )
  expect(requests).toMatchObject([
    {
      model: 'm',
      seed: 7,
      made_up: { a: 1 },
      temperature: 0.3,
      headers: { authorization: `Bearer ${MOCK_KEY}` },
    },
  ])
  expect(result.output).toMatchObject({
    novelty: 1,
    choices: [{ message: { content: 'Hello.' } }],
  })
  expect(calls).toMatchObject([{ text: 'Hello.', message_count: 2, usage: { input_tokens: 9 } }])
})

test('a stream arrives as it is written, and its usage is recorded unasked', async () => {
  const usage = event({ choices: [], usage: { prompt_tokens: 5, completion_tokens: 2 } })
  const { bodies, reader } = await mockStream((stream) =>
    stream.end(`${word('lo', 'stop')}${usage}data: [DONE]\n\n`),
  )
  const { result, calls } = await playProgram(reader, OPENAI)
  expect(bodies).toMatchObject([{ stream: true, stream_options: { include_usage: true } }])
  expect(result.output).toBe(`${word('Hel')}${word('lo', 'stop')}data: [DONE]\n\n`)
  expect(calls).toMatchObject([{ model: 'm-1', text: 'Hello', usage: { input_tokens: 5, output_tokens: 2 } }])
})

test.each([
  ['is cut', (stream: ServerResponse) => void stream.destroy()],
  ['ends early', (stream: ServerResponse) => void stream.end()],
  ['ends in an error', (stream: ServerResponse) => void stream.end(event({ error: { message: 'Down.' } }))],
])("a stream that %s is the provider's failure, and is not sent twice", async (_, rest) => {
  const { bodies, reader } = await mockStream(rest)
  expect((await playProgram(reader, OPENAI)).result.error_code).toBe('provider_unavailable')
  expect(bodies).toHaveLength(1)
})

test('Anthropic is reached in its own words, and gets its thinking back', async () => {
  const thinking = { type: 'thinking', thinking: 'Hm.', signature: 's' }
  const use = { type: 'tool_use', id: 't1', name: 'add', input: { by: 1 } }
  const { requests } = await mockModels({
    c: [claudeSays([thinking, use]), claudeSays([{ type: 'text', text: 'One.' }])],
  })
  const { result } = await playProgram(
    `const tools = task.tools.map((tool) => ({ type: 'function', function: tool }))
    const { choices: [{ message: { tool_calls } }] } = await (await chat({ tools, seed: 1, top_k: 4, max_tokens: 50, stop: 'X' })).json()
    const messages = [{ role: 'assistant', tool_calls }, { role: 'tool', tool_call_id: 't1', content: '1' }]
    await answer(await (await chat({ messages, stream: true, stream_options: { include_usage: true } })).text())`,
    { model: 'anthropic/c' },
  )
  expect(requests).toMatchObject([
    { path: '/v1/messages', top_k: 4, max_tokens: 50, stop_sequences: ['X'], tools: [{ name: 'add' }] },
    { messages: [{ content: [thinking, use] }, { role: 'user' }] },
  ])
  expect(requests.flatMap(Object.keys).filter((name) => /seed|stream/.test(name))).toEqual([])
  expect(result.output).toMatch(
    /"content":"One\."[^]*"finish_reason":"stop"[^]*"total_tokens":15[^]*\[DONE\]/,
  )
  expect(result.usage).toMatchObject({ calls: 2, input_tokens: 20 })
})

test.each([
  [503, 'provider_unavailable'],
  [401, 'authentication'],
  [400, 'invalid_request'],
])("a crash after the provider's %i is not the Agent's failure", async (status, code) => {
  await mockModels({ m: [refuses(status)] })
  expect((await playProgram(CRASH, OPENAI)).result.error_code).toBe(code)
})

test.each([
  ['max_context', OVERFLOW, CRASH],
  ['malformed_tool_call', refuses(500, 'error parsing tool call'), CRASH],
  ['max_output_tokens', stops('length', { content: '{' }), `await chat(); JSON.parse('{')`],
  ['refusal', stops('content_filter'), 'await chat()'],
])('a program that ends at %s is scored as it stands', async (stop_reason, reply, source) => {
  await mockModels({ m: [reply] })
  expect((await playProgram(source, OPENAI)).result).toMatchObject({ status: 'succeeded', stop_reason })
})

test("a program gets its provider's error as it came, or translated with a code that clients know", async () => {
  const error = { message: 'prompt is too long', code: 'own_code' }
  const script = [{ status: 413, body: { error } }, says('Fine.')]
  await mockModels({ m: script, c: [OVERFLOW, claudeSays([{ type: 'text', text: 'Fine.' }])] })
  const source = `const reply = await chat(); await chat(); await answer([reply.status, (await reply.json()).error.code])`
  expect((await playProgram(source, OPENAI)).result).toMatchObject({
    output: [413, 'own_code'],
    stop_reason: 'agent_finished',
  })
  expect((await playProgram(source, { model: 'anthropic/c' })).result.output).toEqual([
    400,
    'context_length_exceeded',
  ])
})

test('a request in its own protocol goes on byte for byte, with its headers and its query', async () => {
  const { exchanges } = await mockProviders()
  const body =
    '{"model": "claude-haiku-4-5", "max_tokens": 9, "top_p": 1.0, "messages": [{"role": "user", "content": "Hi"}]}'
  const { result } = await playProgram(`const { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY } = process.env
    const headers = { 'x-api-key': ANTHROPIC_API_KEY, 'anthropic-version': '2023-06-01', 'anthropic-beta': 'b' }
    const ask = (path) => fetch(ANTHROPIC_BASE_URL + path, { method: 'POST', headers, body: ${JSON.stringify(body)} })
    await answer(await (await ask('/v1/messages?beta=true')).text())
    await ask('/v1/messages/count_tokens')`)
  expect(exchanges).toMatchObject([
    { path: '/v1/messages?beta=true', body, reply: result.output, headers: { 'anthropic-beta': 'b' } },
    { path: '/v1/messages/count_tokens', headers: { 'x-api-key': KEYS.anthropic } },
  ])
  expect(result.usage.calls).toBe(1)
})

test("a protocol that the Agent's model does not speak is a configuration error, and no other model answers", async () => {
  const { exchanges } = await mockProviders()
  const source = `await post('/v1/messages', { model: 'claude-haiku-4-5', max_tokens: 9, messages: [] })`
  expect((await playProgram(source, OPENAI)).result.error_code).toBe('configuration')
  expect(exchanges).toEqual([])
})

test("a program's history goes on with its malformed calls repaired", async () => {
  const { requests } = await mockModels({ m: [says('Fine.')] })
  const tool_calls = [{ id: 'c', type: 'function', function: { name: 'add', arguments: '{' } }]
  const body = JSON.stringify({ messages: [{ role: 'assistant', tool_calls }] })
  await playProgram(`await post('/v1/chat/completions', ${body})`, OPENAI)
  expect(requests[0].messages[0].tool_calls?.[0].function.arguments).toBe('{"raw":"{"}')
})

test("a crash is not the Agent's failure while a failed call is being tried again", async () => {
  const tried = join(temporaryFolder(), 'tried')
  const { requests } = await mockModels(() => {
    if (requests.length === 0) return refuses(503)
    writeFileSync(tried, '')
    return null
  })
  const source = `chat(); setInterval(() => fs.existsSync(${JSON.stringify(tried)}) && process.exit(1), 10)`
  expect((await playProgram(source, OPENAI)).result.error_code).toBe('provider_unavailable')
})

test('a key that the provider quotes does not reach the program', async () => {
  await mockModels({ m: [refuses(400, `No, ${MOCK_KEY}.`)] })
  const { result } = await playProgram(`await answer(btoa(await (await chat()).text()))`, OPENAI)
  expect(atob(String(result.output))).toContain('No, [key removed].')
})

test("a crash after it has got past a refusal is the Agent's", async () => {
  await mockModels({ m: [refuses(400), says('Fine.')] })
  const { result } = await playProgram(`await chat(); await chat(); throw new Error('Oops')`, OPENAI)
  expect(result).toMatchObject({
    error_code: 'harness_failed',
    error_message: 'The program exited with status 1: Error: Oops',
  })
})

test.each([
  [{ turns: 2 }, 'max_turns'],
  [{ costUsd: 1.5 }, 'max_cost'],
])('the limit %o ends the episode, which is scored as it stands', async (limits, stop_reason) => {
  const { requests } = await mockModels({ m: [says('More.', { usage: { cost: 1 } })] })
  const { result } = await playProgram(`for (;;) { ${CRASH} }`, { ...OPENAI, limits })
  expect(result).toMatchObject({ status: 'succeeded', stop_reason })
  expect(requests).toHaveLength(2)
})

test('no key, or an API that is not served, is a configuration error', async () => {
  expect((await playProgram(CRASH)).result.error_code).toBe('configuration')
  const { result } = await playProgram(`await post('/v1/batches'); process.exit(1)`)
  expect(result).toMatchObject({
    error_code: 'configuration',
    error_message: expect.stringContaining('/v1/batches'),
  })
})
