import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { anthropic } from './anthropic'
import { chat } from './chat'
import { gemini } from './gemini'
import { type Protocol, Refusal } from './protocol'
import { responses } from './responses'
import { type Conversation, type ProtocolName, type Script, type Turn, USAGE } from './script'

/** Each provider has its own, so that a key sent to the wrong one is refused. */
export const KEYS = {
  openai: 'sk-mock-openai-0123456789',
  azure: 'mock-azure-0123456789',
  anthropic: 'sk-ant-mock-0123456789',
  gemini: 'mock-gemini-0123456789',
}

export interface Options {
  /** Further names for the known models, such as Azure deployments. */
  aliases?: Record<string, string>
  /** Accepts a tool loop that has lost its reasoning, where the provider would go on without it. */
  allowLostReasoning?: boolean
}

export interface Exchange {
  protocol?: ProtocolName
  /** With the query. */
  path: string
  headers: IncomingHttpHeaders
  body: string
  /** Missing if the request was refused. */
  conversation?: Conversation
  status?: number
  /** What was sent back, before compression. */
  reply?: string
}

const ROUTES: [ProtocolName, RegExp][] = [
  ['chat', /^\/(?:v1|openai\/v1|openai\/deployments\/(?<model>[^/]+))\/chat\/completions$/],
  ['responses', /^\/(?:v1|openai\/v1|openai)\/responses$/],
  ['anthropic', /^\/v1\/messages$/],
  ['gemini', /^\/v1beta\/models\/(?<model>[^:]+):(?:generateContent|(?<stream>streamGenerateContent))$/],
]

interface Reply {
  status: number
  headers?: Record<string, string>
  /** A JSON body, or the frames of a stream. */
  content: string | string[]
  breaks?: Turn['breaks']
}

function send(response: ServerResponse, exchange: Exchange, { status, headers, content, breaks }: Reply) {
  const isStream = Array.isArray(content)
  const isCutShort = breaks && breaks !== 'error-event'
  const sent = isCutShort ? content.slice(0, Math.floor(content.length / 2)) : content
  const pieces = [sent].flat()
  // A relay that decompresses a reply must not pass its encoding on, so whole replies are compressed.
  const compresses = !isStream && !breaks && exchange.headers['accept-encoding']?.includes('gzip')
  Object.assign(exchange, { status, reply: pieces.join('') })
  response.writeHead(status, {
    'content-type': isStream ? 'text/event-stream' : 'application/json',
    ...(compresses && { 'content-encoding': 'gzip' }),
    ...headers,
  })
  for (const piece of pieces) response.write(compresses ? gzipSync(piece) : piece)
  if (breaks === 'hang-up') response.write('', () => response.socket?.end())
  else if (breaks !== 'stall') response.end()
}

/** Simulates OpenAI, Azure, Anthropic and Gemini on one loopback port, and answers from `script`. */
export async function startProviders(
  script: Script,
  { aliases = {}, allowLostReasoning = false }: Options = {},
) {
  const protocols: Record<ProtocolName, Protocol<never>> = {
    chat: chat(),
    responses: responses(),
    anthropic: anthropic(),
    gemini: gemini(),
  }
  const exchanges: Exchange[] = []

  async function replyTo(exchange: Exchange): Promise<Reply> {
    const url = new URL(exchange.path, 'http://127.0.0.1')
    const route = ROUTES.find(([, pattern]) => pattern.test(url.pathname))
    if (!route) throw new Refusal(404, { error: { message: `The mock does not serve ${url.pathname}.` } })
    const [name, pattern] = route
    exchange.protocol = name
    const protocol = protocols[name]
    const inPath = pattern.exec(url.pathname)?.groups
    const body = JSON.parse(exchange.body)
    const model: string = inPath?.model ?? body.model
    const stream = Boolean(inPath?.stream ?? body.stream)
    const openaiKey = url.pathname.startsWith('/openai/') ? KEYS.azure : KEYS.openai
    const key = name === 'anthropic' || name === 'gemini' ? KEYS[name] : openaiKey
    const call = {
      url,
      headers: exchange.headers,
      body: body as never,
      key,
      model: aliases[model] ?? model,
      allowLostReasoning,
    }
    const lists = { system: [], userTexts: [], assistantTexts: [], media: [], toolResults: [], tools: [] }
    const conversation: Conversation = { protocol: name, model, stream, ...lists }
    protocol.read(call, conversation)
    exchange.conversation = conversation

    const { parts = [], usage = USAGE, ending, error, delayMs, breaks } = await script(conversation)
    if (delayMs) await sleep(Math.min(delayMs, 2 ** 31 - 1), undefined, { ref: false })
    if (error) {
      const { status, message = 'A simulated error.', code, headers } = error
      return {
        status,
        headers,
        content: JSON.stringify(error.body ?? protocol.errorBody(status, message, code)),
      }
    }
    const counts = usage && { cached: 0, cacheWrite: 0, reasoning: 0, ...usage }
    const { body: whole, frames } = protocol.write(call, { parts, usage: counts, ending })
    if (breaks === 'error-event') frames.splice(Math.floor(frames.length / 2), Infinity, protocol.errorFrame)
    return { status: 200, content: stream ? frames : JSON.stringify(whole), breaks }
  }

  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '')
    const exchange: Exchange = { path: request.url ?? '', headers: request.headers, body }
    exchanges.push(exchange)
    const reply = await replyTo(exchange).catch((error): Reply => {
      // Any other fault, in a request or in a script, is a 400, so that no client retries it.
      const refusal =
        error instanceof Refusal
          ? error
          : new Refusal(400, { error: { message: `The mock failed: ${error.stack}` } })
      return { status: refusal.status, content: JSON.stringify(refusal.body) }
    })
    send(response, exchange, reply)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    url,
    exchanges,
    /** The variables that lead each official SDK here. */
    env: {
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: KEYS.openai,
      AZURE_OPENAI_ENDPOINT: url,
      AZURE_OPENAI_API_KEY: KEYS.azure,
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEYS.anthropic,
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: KEYS.gemini,
      OPENAI_AGENTS_DISABLE_TRACING: '1',
    },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
