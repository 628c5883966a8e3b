import type { IncomingHttpHeaders } from 'node:http'
import { createParser, type EventSourceMessage } from 'eventsource-parser'
import { outboundDispatcher } from '@/lib/system/dispatcher'

/** A response whose body has yet to be read. */
export interface HttpResponse {
  status: number
  headers: IncomingHttpHeaders
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>
}

export interface HttpReply extends Omit<HttpResponse, 'body'> {
  body: string
}

export interface PostOptions {
  headers: Record<string, string>
  signal: AbortSignal
  onConnected?(): void
}

export class HttpTooLarge extends Error {}

async function* decodeAtMost({ body }: HttpResponse, maxBytes: number): AsyncGenerator<string> {
  const decoder = new TextDecoder()
  let bytes = 0
  for await (const piece of body) {
    bytes += piece.length
    if (bytes > maxBytes) throw new HttpTooLarge()
    yield decoder.decode(piece, { stream: true })
  }
}

export async function readWhole(response: HttpResponse, maxBytes: number): Promise<HttpReply> {
  let body = ''
  for await (const text of decodeAtMost(response, maxBytes)) body += text
  return { status: response.status, headers: response.headers, body }
}

/** In milliseconds. `Retry-After` holds seconds or a date, and OpenAI's and Azure's finer `retry-after-ms` wins over it. */
export function readRetryAfter(headers: IncomingHttpHeaders, now: number): number | null {
  const { 'retry-after': standard, 'retry-after-ms': fine } = headers
  const readings = [Number(fine || NaN), Number(standard || NaN) * 1000, Date.parse(standard ?? '') - now]
  const ms = readings.find((reading) => !Number.isNaN(reading))
  return ms === undefined ? null : Math.max(0, ms)
}

/** Hands over each server-sent event as it arrives. */
export async function readEvents(
  response: HttpResponse,
  maxBytes: number,
  onEvent: (event: EventSourceMessage) => void,
): Promise<void> {
  const parser = createParser({ onEvent })
  for await (const text of decodeAtMost(response, maxBytes)) parser.feed(text)
  // Some gateways close without the blank line that ends their last event.
  parser.feed('\n\n')
}

/** A body is first read once there is a connection to write it to. */
function* announcing<Body>(body: Body, onConnected: () => void): Generator<Body> {
  onConnected()
  yield body
}

function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {}
  return {
    authorization: `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64')}`,
  }
}

/** Not `fetch`, which takes several times the CPU for each call. */
export async function postJson(
  url: URL,
  body: string | Buffer,
  { headers, signal, onConnected }: PostOptions,
): Promise<HttpResponse> {
  const response = await outboundDispatcher().request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: 'POST',
    headers: {
      'content-length': String(Buffer.byteLength(body)),
      ...basicAuthorization(url),
      ...headers,
      'content-type': 'application/json',
    },
    body: onConnected ? (announcing(body, onConnected) as never) : body,
    signal,
  })
  return { status: response.statusCode, headers: response.headers, body: response.body }
}

/** The error beneath the wrappers of `fetch`, and of a host with several addresses. */
export function rootCause(error: unknown): unknown {
  const inner = error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause
  return inner instanceof Error ? rootCause(inner) : error
}
