import type { EventSourceMessage } from 'eventsource-parser'
import { messageOf } from '@/lib/domain/errors'
import { fieldsOf, parseJsonOrNull } from '@/lib/values/json'
import type { Answer, Protocol, WireRequest } from '@/lib/wire/protocol'
import { failureOfResponse } from './failed-response'
import {
  type HttpReply,
  type HttpResponse,
  HttpTooLarge,
  type PostOptions,
  readEvents,
  readWhole,
  rootCause,
} from './http'
import { ModelFailure, SlowAnswer } from './model'

const MAX_REPLY_MEGABYTES = 20
/** A stream wraps every token in an event, which makes it many times longer than its reply. */
const MAX_STREAM_MEGABYTES = 100
export const MAX_REPLY_BYTES = MAX_REPLY_MEGABYTES * 1_000_000

/** One HTTP call to a model, whoever wrote its request. */
export interface Exchange {
  /** The model, its address and where its key came from, for messages. */
  name: string
  endpoint: string
  keyAdvice: string
  protocol: Protocol
  request?: Pick<WireRequest, 'idOfCall'>
  timeoutSeconds?: number
  send(options: Omit<PostOptions, 'headers'>): Promise<HttpResponse>
  /** Takes a reply that came in one piece, be it an error. */
  onReply?(reply: HttpReply, json: unknown): void
  /** Takes each event of a stream. `hasEnded` is true from the event that ends the reply. */
  onEvent?(event: EventSourceMessage, about: { json: unknown; hasEnded: boolean; head: HttpResponse }): void
}

function isEventStream({ status, headers }: HttpResponse): boolean {
  return status < 300 && (headers['content-type'] ?? '').startsWith('text/event-stream')
}

async function readStream(response: HttpResponse, exchange: Exchange): Promise<[HttpReply, unknown]> {
  const stream = exchange.protocol.readStream()
  await readEvents(response, MAX_STREAM_MEGABYTES * 1_000_000, (event) => {
    const json = parseJsonOrNull(event.data) ?? event.data
    const hasEnded = stream.add(json)
    exchange.onEvent?.(event, { json, hasEnded, head: response })
  })
  return [{ ...response, body: '' }, stream.whole()]
}

async function readBody(response: HttpResponse, exchange: Exchange): Promise<[HttpReply, unknown]> {
  const { protocol } = exchange
  if (isEventStream(response)) return readStream(response, exchange)
  const reply = await readWhole(response, MAX_REPLY_BYTES)
  const json = parseJsonOrNull(reply.body)
  // The providers' clients read events whatever their content type, so some servers never set it.
  if (json === null && reply.status < 300 && /^data:/m.test(reply.body))
    return readStream({ ...reply, body: [Buffer.from(reply.body)] }, exchange)
  exchange.onReply?.(reply, json)
  if (!Array.isArray(json) || reply.status >= 300) return [reply, json]
  // Gemini streams a list, unless it is asked for events.
  const stream = protocol.readStream()
  for (const event of json) stream.add(event)
  return [reply, stream.whole()]
}

function tooLarge(name: string): ModelFailure {
  const limits = `${MAX_REPLY_MEGABYTES} MB, or ${MAX_STREAM_MEGABYTES} MB as a stream`
  return new ModelFailure('invalid_request', `${name} sent a reply past the limit of ${limits}.`, null, null)
}

export function slowAnswer(name: string, timeoutSeconds: number): SlowAnswer {
  return new SlowAnswer('timeout', `${name} did not answer within ${timeoutSeconds} s.`, null, null)
}

async function receive(
  exchange: Exchange,
  options: Omit<PostOptions, 'headers'>,
): Promise<[HttpReply, unknown]> {
  const { name, endpoint } = exchange
  options.signal.throwIfAborted()
  try {
    return await readBody(await exchange.send(options), exchange)
  } catch (error) {
    options.signal.throwIfAborted()
    if (error instanceof HttpTooLarge) throw tooLarge(name)
    const message = `${name} could not be reached at ${endpoint}: ${messageOf(rootCause(error))}`
    throw new ModelFailure('provider_unavailable', message, null, null)
  }
}

/** The time starts with the connection: a server that cannot be reached is not one that answers slowly. */
async function receiveInTime(exchange: Exchange, signal: AbortSignal): Promise<[HttpReply, unknown]> {
  const { name, timeoutSeconds } = exchange
  if (!timeoutSeconds) return receive(exchange, { signal })
  const call = new AbortController()
  const abort = (): void => call.abort(signal.reason)
  let deadline: NodeJS.Timeout | undefined
  const onConnected = (): void => {
    deadline ??= setTimeout(() => call.abort(slowAnswer(name, timeoutSeconds)), timeoutSeconds * 1000)
  }
  signal.throwIfAborted()
  signal.addEventListener('abort', abort)
  try {
    return await receive(exchange, { signal: call.signal, onConnected })
  } finally {
    clearTimeout(deadline)
    signal.removeEventListener('abort', abort)
  }
}

/** Throws a `ModelFailure`, unless the signal ended the call. */
export async function readAnswer(exchange: Exchange, signal: AbortSignal): Promise<Answer> {
  const { protocol, request } = exchange
  const [reply, json] = await receiveInTime(exchange, signal)
  const answer = reply.status < 300 ? protocol.readReply(fieldsOf(json), request) : null
  if (answer) {
    const texts = [answer.text, answer.reasoning, ...answer.toolCalls.map((call) => call.function.arguments)]
    if (texts.reduce((sum, text) => sum + (text?.length ?? 0), 0) > MAX_REPLY_BYTES)
      throw tooLarge(exchange.name)
    return answer
  }
  const failure = failureOfResponse(reply, json, exchange)
  if (reply.status < 300) failure.used = protocol.readUsage(fieldsOf(json))
  throw failure
}
