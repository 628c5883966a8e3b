import http from 'node:http'
import https from 'node:https'
import { text } from 'node:stream/consumers'
import { readEvents } from './server-sent-events'

export interface HttpReply {
  status: number
  retryAfter: string | undefined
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

async function* atMost(maxBytes: number, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let bytes = 0
  for await (const chunk of chunks) {
    bytes += chunk.length
    if (bytes > maxBytes) throw new HttpTooLarge()
    yield chunk
  }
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
    // Not the socket's idle timeout, which a gateway that sends blanks while it waits would never reach.
    const deadline = timeoutMs && setTimeout(() => request.destroy(new HttpTimeout()), timeoutMs)
    request.on('close', () => clearTimeout(deadline))
    request.on('response', (response) => {
      const head = { status: response.statusCode ?? 0, retryAfter: response.headers['retry-after'] }
      const reading =
        onEvent && isEventStream(response)
          ? readEvents(response.setEncoding('utf8'), onEvent).then(() => '')
          : text(atMost(maxBytes, response))
      reading.then((body) => resolve({ ...head, body }), reject)
    })
    request.end(body)
  })
}
