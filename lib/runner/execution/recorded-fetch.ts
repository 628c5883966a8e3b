import { Readable } from 'node:stream'
import type { Agent } from '@/lib/contracts/agent'
import { messageOf } from '@/lib/domain/errors'
import { fieldsOf, parseJsonOrNull } from '@/lib/values/json'
import { findProtocol } from '@/lib/wire'
import type { FetchHandler } from '../models/global-fetch'
import { keepSecret } from '../models/keys'
import { ModelFailure } from '../models/model'
import { KEY_HEADERS, providerOf } from '../models/providers'
import { unlessAborted } from '../models/unless-aborted'
import { warnOnce } from '../models/warnings'
import type { Recording } from './clock'
import { type ClientCall, type ForwardedCalls, NO_RETRY } from './forwarded-calls'

const KEY_ADVICE = "The key was refused: check the one that the Harness's own client was given."
const REQUEST_SETTINGS = ['temperature', 'maxOutputTokens', 'reasoning', 'extraBody'] as const

/** Reads a copy, so that the request can still be sent as it is. A stream cannot be copied, and is left alone. */
function readBodyText(input: RequestInfo | URL, body: RequestInit['body']): string | Promise<string> {
  if (typeof body === 'string') return body
  if (body === undefined) return input instanceof Request ? input.clone().text() : ''
  return body instanceof Blob || body instanceof ArrayBuffer || ArrayBuffer.isView(body)
    ? new Response(body).text()
    : ''
}

/** Null for any request but a model call. */
async function readClientCall(
  recording: Recording,
  ...[send, input, init]: Parameters<FetchHandler>
): Promise<ClientCall | null> {
  const given = input instanceof Request ? input : null
  const address = given?.url ?? String(input)
  if ((init?.method ?? given?.method)?.toUpperCase() !== 'POST' || !URL.canParse(address)) return null
  const url = new URL(address)
  const protocol = findProtocol(url.pathname)
  if (!protocol) return null
  const text = await readBodyText(input, init?.body)
  const body = recording(() => fieldsOf(parseJsonOrNull(text)))
  const request = recording(() => protocol.readRequest(body, url.pathname))
  if (!request) return null
  const headers = new Headers(init?.headers ?? given?.headers)
  headers.delete('content-length')
  // A key that the client did not take from the environment may still be quoted in an error.
  for (const key of [...KEY_HEADERS.map((name) => headers.get(name)), url.searchParams.get('key')])
    if (key) keepSecret(key.replace(/^Bearer +/i, ''))
  return {
    protocol,
    request: { ...request, abandoned: init?.signal ?? given?.signal },
    body,
    providerId: providerOf(protocol).id,
    modelId: request.model ?? 'unnamed',
    endpoint: url.origin + url.pathname.replace(protocol.path, '').replace(/\/models$/, ''),
    keyAdvice: KEY_ADVICE,
    async send(changed, { signal, onConnected }) {
      onConnected?.()
      const response = await send(url, { ...init, method: 'POST', headers, body: changed ?? text, signal })
      const pieces = (response.body ?? []) as AsyncIterable<Uint8Array>
      return { status: response.status, headers: Object.fromEntries(response.headers), body: pieces }
    },
  }
}

/** Clients take a `fetch` that throws for a lost connection, and would go on trying. */
function refuse(error: unknown): Response {
  const body = { error: { message: messageOf(error), type: 'trialbook_error' } }
  return Response.json(body, { status: error instanceof ModelFailure ? 502 : 410, headers: NO_RETRY })
}

/** As `fetch` does, and with the signal's own reason, by which a client tells its timeout. */
function endOnAbort(body: Readable, signal: AbortSignal): void {
  const end = (): void => void body.destroy(signal.reason)
  signal.addEventListener('abort', end)
  body.once('close', () => signal.removeEventListener('abort', end))
}

/** Records the model calls among a Harness's requests, and leaves the others alone. */
export function recordingFetch(agent: Agent, forwarded: ForwardedCalls, recording: Recording): FetchHandler {
  async function forward(call: ClientCall): Promise<Response> {
    for (const name of REQUEST_SETTINGS.filter((each) => agent[each] !== undefined))
      warnOnce(`The Agent "${agent.name}": \`${name}\` is not sent with the calls of its own client.`)
    const { body, ...head } = await recording(() => forwarded.forward(call))
    if (typeof body !== 'string' && call.request.abandoned) endOnAbort(body, call.request.abandoned)
    return new Response(
      typeof body === 'string' ? body || null : (Readable.toWeb(body) as ReadableStream),
      head,
    )
  }

  return async (send, input, init) => {
    const call = await readClientCall(recording, send, input, init)
    if (!call) return send(input, init)
    return unlessAborted(() => forward(call).catch(refuse), call.request.abandoned)
  }
}
