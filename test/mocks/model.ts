import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { onTestFinished, vi } from 'vitest'
import type { Message } from '@/lib/domain/trial/episode'

export const MOCK_KEY = 'sk-mock-0123456789'

interface MockRequest {
  model: string
  messages: Message[]
  tools?: { function: { name: string } }[]
  headers: IncomingHttpHeaders
  path?: string
  /** When it arrived. */
  at: number
}

/** Null leaves the request unanswered. */
export type MockReply = { status?: number; headers?: Record<string, string>; body: unknown } | null

const USAGE = { prompt_tokens: 1000, completion_tokens: 100 }

export function says(content: string, extra: object = { usage: USAGE }): MockReply {
  return {
    body: { model: 'mock-2026', choices: [{ message: { content }, finish_reason: 'stop' }], ...extra },
  }
}

export function calls(name: string, args: string): MockReply {
  const tool_calls = [{ id: `call_${name}`, type: 'function', function: { name, arguments: args } }]
  return { body: { choices: [{ message: { tool_calls }, finish_reason: 'tool_calls' }], usage: USAGE } }
}

/** In the shape of Anthropic's messages API. */
export function claudeSays(content: object[], extra: object = {}): MockReply {
  const stop_reason = content.some((block) => 'input' in block) ? 'tool_use' : 'end_turn'
  const message = { id: 'msg_1', type: 'message', role: 'assistant', model: 'mock-claude-2026' }
  return {
    body: { ...message, content, stop_reason, usage: { input_tokens: 10, output_tokens: 5 }, ...extra },
  }
}

export function refuses(status: number, message = 'No.', retryAfter = '0'): MockReply {
  return { status, headers: { 'retry-after': retryAfter }, body: { error: { message } } }
}

export const OVERFLOW = refuses(400, "This model's maximum context length is 8192 tokens.")

export function stops(finish_reason: string, message?: object): MockReply {
  return { body: { choices: [{ message, finish_reason }], usage: USAGE } }
}

/** Answers every provider's models on loopback, from a script for each NAME whose last reply repeats. */
export async function mockModels(
  scripts: Record<string, MockReply[]> | ((request: MockRequest) => MockReply),
) {
  const requests: MockRequest[] = []
  function replyTo(chat: MockRequest): MockReply {
    if (typeof scripts === 'function') return scripts(chat)
    const script = scripts[chat.model]
    return script[Math.min(requests.filter(({ model }) => model === chat.model).length, script.length - 1)]
  }
  const server = createServer(async (request, response) => {
    const chat = {
      ...((await json(request)) as MockRequest),
      headers: request.headers,
      path: request.url,
      at: Date.now(),
    }
    const reply = replyTo(chat)
    requests.push(chat)
    if (reply)
      response
        .writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers })
        .end(JSON.stringify(reply.body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  for (const provider of ['OPENAI', 'ANTHROPIC', 'OPENROUTER']) {
    vi.stubEnv(`${provider}_BASE_URL`, url)
    vi.stubEnv(`${provider}_API_KEY`, MOCK_KEY)
  }
  onTestFinished(() => {
    vi.unstubAllEnvs()
    server.closeAllConnections()
    server.close()
  })
  return { url, requests }
}
