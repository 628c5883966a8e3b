import http from 'node:http'
import https from 'node:https'
import { text } from 'node:stream/consumers'

export interface HttpReply {
  status: number
  retryAfter: string | undefined
  body: string
}

interface PostOptions {
  headers: Record<string, string>
  timeoutMs: number
  signal: AbortSignal
}

export class HttpTimeout extends Error {}

/** Not `fetch`, which gives up on any reply that takes over five minutes, whatever the caller allows. */
export function postJson(url: URL, body: string, options: PostOptions): Promise<HttpReply> {
  const { signal, timeoutMs } = options
  const headers = { ...options.headers, 'content-type': 'application/json' }
  const transport = url.protocol === 'https:' ? https : http
  return new Promise((resolve, reject) => {
    const request = transport.request(url, { method: 'POST', headers, signal })
    request.on('error', reject)
    // Not the socket's idle timeout, which a gateway that sends blanks while it waits would never reach.
    const deadline = setTimeout(() => request.destroy(new HttpTimeout()), timeoutMs)
    request.on('close', () => clearTimeout(deadline))
    request.on('response', (response) => {
      const head = { status: response.statusCode ?? 0, retryAfter: response.headers['retry-after'] }
      text(response).then((body) => resolve({ ...head, body }), reject)
    })
    request.end(body)
  })
}
