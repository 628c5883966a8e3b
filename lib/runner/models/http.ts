import type { IncomingHttpHeaders } from 'node:http'
import http from 'node:http'
import https from 'node:https'
import { createParser } from 'eventsource-parser'

export interface HttpReply {
  status: number
  /** Null where the server asks for no wait. */
  retryAfterMs: number | null
  body: string
}

interface PostOptions {
  headers: Record<string, string>
  timeoutMs?: number
  maxBytes?: number
  signal: AbortSignal
  /** Takes the data of each server-sent event, if the reply is a stream of them. Its `body` is then empty. */
  onEvent?(data: string): void
}

export class HttpTimeout extends Error {}
export class HttpTooLarge extends Error {}

const CONNECT_SECONDS = 10
const decoder = new TextDecoder()

function readBody(response: http.IncomingMessage, maxBytes: number): Promise<string> {
  return new Promise<Buffer[]>((resolve, reject) => {
    const chunks: Buffer[] = []
    let bytes = 0
    response.on('data', (chunk: Buffer) => {
      bytes += chunk.length
      if (bytes <= maxBytes) return void chunks.push(chunk)
      reject(new HttpTooLarge())
      response.destroy()
    })
    response.on('error', reject).on('end', () => resolve(chunks))
  }).then((chunks) => decoder.decode(Buffer.concat(chunks)))
}

/** In milliseconds. `Retry-After` holds seconds or a date, and OpenAI's and Azure's finer `retry-after-ms` wins over it. */
export function readRetryAfter(headers: IncomingHttpHeaders, now: number): number | null {
  const { 'retry-after': standard, 'retry-after-ms': fine } = headers
  const readings = [Number(fine || NaN), Number(standard || NaN) * 1000, Date.parse(standard ?? '') - now]
  const ms = readings.find((reading) => !Number.isNaN(reading))
  return ms === undefined ? null : Math.max(0, ms)
}

/** Hands over the data of each event as it arrives. */
export async function readEvents(
  source: AsyncIterable<string>,
  onEvent: (data: string) => void,
): Promise<void> {
  const parser = createParser({ onEvent: ({ data }) => onEvent(data) })
  for await (const piece of source) parser.feed(piece)
  // Some gateways close without the blank line that ends their last event.
  parser.feed('\n\n')
}

function isEventStream({ statusCode = 0, headers }: http.IncomingMessage): boolean {
  return statusCode < 300 && (headers['content-type'] ?? '').startsWith('text/event-stream')
}

/** Not `fetch`, which gives up on any reply that takes over five minutes, whatever the caller allows. */
export function postJson(url: URL, body: string, options: PostOptions): Promise<HttpReply> {
  const { signal, timeoutMs, onEvent, maxBytes = Infinity } = options
  const headers = { ...options.headers, 'content-type': 'application/json' }
  const transport = url.protocol === 'https:' ? https : http
  return new Promise((resolve, reject) => {
    const request = transport.request(url, { method: 'POST', headers, signal })
    request.on('error', reject)
    let deadline: NodeJS.Timeout | undefined
    function limit(ms: number | undefined, error: () => Error): void {
      clearTimeout(deadline)
      // Not the socket's idle timeout, which a gateway that sends blanks while it waits would never reach.
      if (ms) deadline = setTimeout(() => request.destroy(error()), ms)
    }
    // A server that cannot be reached must not be taken for one that answers slowly.
    limit(CONNECT_SECONDS * 1000, () => new Error(`no connection within ${CONNECT_SECONDS} s`))
    const onConnected = (): void => limit(timeoutMs, () => new HttpTimeout())
    request.on('socket', (socket) =>
      socket.connecting ? socket.once('connect', onConnected) : onConnected(),
    )
    request.on('close', () => clearTimeout(deadline))
    request.on('response', (response) => {
      const head = {
        status: response.statusCode ?? 0,
        retryAfterMs: readRetryAfter(response.headers, Date.now()),
      }
      const reading =
        onEvent && isEventStream(response)
          ? readEvents(response.setEncoding('utf8'), onEvent).then(() => '')
          : readBody(response, maxBytes)
      reading.then((body) => resolve({ body, ...head }), reject)
    })
    request.end(body)
  })
}
