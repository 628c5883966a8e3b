import { setTimeout as sleep } from 'node:timers/promises'
import {
  type ErrorCode,
  HTTP_STATUSES,
  isTrialbookError,
  messageOf,
  TrialbookError,
} from '@/lib/domain/errors'
import type { HostedProject } from '@/lib/domain/job/hosted-link'
import { outboundDispatcher } from '@/lib/system/dispatcher'
import { isPlainObject, parseJson, stringifyJson } from '@/lib/values/json'

export interface CallOptions {
  query?: Record<string, string | number | undefined>
  /** For each try, up to the end of the reply. Null for a stream. */
  timeoutMs?: number | null
  /** False where a repeat would not be harmless, or not worth the wait. */
  retry?: boolean
  signal?: AbortSignal
}

interface Outgoing extends CallOptions {
  method: 'GET' | 'POST'
  body?: string | Blob
  mediaType?: string
}

const TIMEOUT_MS = 60_000
/** Ends a stream or a download whose connection has died unnoticed. */
const SILENCE_LIMITS = { headersTimeout: 300_000, bodyTimeout: 300_000 }
const RETRY_WAITS_MS = [200, 800, 2_000]

function codeOf(status: number): ErrorCode {
  const known = Object.entries(HTTP_STATUSES).find(([, value]) => value === status)?.[0] as ErrorCode
  // `usage` would blame the command line for what a server said.
  return status >= 500 ? 'unavailable' : known && known !== 'usage' ? known : 'invalid_input'
}

export function isTransient(error: unknown): boolean {
  return isTrialbookError(error, 'unavailable') || isTrialbookError(error, 'rate_limited')
}

function describeCause(cause: unknown): string {
  return messageOf(cause).replace(/\.$/, '') || String((cause as NodeJS.ErrnoException).code)
}

function jsonOrNothing(text: string): unknown {
  try {
    return parseJson(text || '{}')
  } catch {
    return undefined
  }
}

/** Calls one project's API. Paths are under `/api/v1`, and every failure is a TrialbookError. */
export class Connection {
  /** The server's address, without `/api/v1`. */
  readonly server: string
  // A # field, so that printing the object does not show the token.
  readonly #token: string | null
  readonly #project: string | null

  constructor(server: string, token: string | null, project: string | null) {
    this.server = server
    this.#token = token
    this.#project = project
  }

  project(options?: CallOptions): Promise<HostedProject> {
    return this.get('/project', options)
  }

  get<Reply>(path: string, options?: CallOptions): Promise<Reply> {
    return this.#json(path, { ...options, method: 'GET' })
  }

  post<Reply>(path: string, body: unknown, options?: CallOptions): Promise<Reply> {
    const json = { body: stringifyJson(body), mediaType: 'application/json' }
    return this.#json(path, { ...options, ...json, method: 'POST' })
  }

  upload<Reply>(path: string, body: Blob, options?: CallOptions): Promise<Reply> {
    return this.#json(path, { ...options, method: 'POST', body })
  }

  /** For a stream or a download: the caller reads the body, with no time limit. */
  open(path: string, options?: CallOptions): Promise<Response> {
    return this.#call(path, { timeoutMs: null, ...options, method: 'GET' }, async (response) => response)
  }

  #json<Reply>(path: string, outgoing: Outgoing): Promise<Reply> {
    return this.#call(path, outgoing, async (response) => {
      const reply = jsonOrNothing(await response.text())
      if (reply !== undefined) return reply as Reply
      throw new TrialbookError('invalid_input', `${this.server} did not answer in JSON. Is it Trialbook?`)
    })
  }

  async #call<Reply>(
    path: string,
    outgoing: Outgoing,
    read: (response: Response) => Promise<Reply>,
  ): Promise<Reply> {
    const { retry = true, signal } = outgoing
    for (let tries = 0; ; tries++) {
      try {
        return await read(await this.#send(path, outgoing))
      } catch (cause) {
        signal?.throwIfAborted()
        const error = isTrialbookError(cause) ? cause : this.#unreachable(cause)
        if (!retry || !isTransient(error) || tries === RETRY_WAITS_MS.length) throw error
        await sleep(RETRY_WAITS_MS[tries], null, { signal })
      }
    }
  }

  async #send(path: string, outgoing: Outgoing): Promise<Response> {
    const { method, body, mediaType, query = {}, timeoutMs = TIMEOUT_MS, signal } = outgoing
    const url = new URL(`${this.server}/api/v1${path}`)
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value))
    }
    const headers = new Headers({ 'user-agent': 'trialbook' })
    if (this.#token) headers.set('authorization', `Bearer ${this.#token}`)
    if (this.#project) headers.set('x-project-id', this.#project)
    if (mediaType) headers.set('content-type', mediaType)
    const signals = [signal, timeoutMs === null ? undefined : AbortSignal.timeout(timeoutMs)]
    const either = AbortSignal.any(signals.filter((one) => one !== undefined))
    const dispatcher = outboundDispatcher().compose(
      (dispatch) => (options, handler) => dispatch({ ...options, ...SILENCE_LIMITS }, handler),
    )
    const request = { method, headers, body, redirect: 'manual', signal: either, dispatcher } as const
    const response = await fetch(url, request)
    if (response.ok) return response
    throw this.#refusal(response, jsonOrNothing(await response.text()))
  }

  #refusal({ status }: Response, reply: unknown): TrialbookError {
    if (status < 400) {
      const advice = 'The token is not sent on: set TRIALBOOK_URL to the address that it leads to.'
      return new TrialbookError('invalid_input', `${this.server} answered with a redirect. ${advice}`)
    }
    const silence =
      status === 404
        ? "Trialbook's API is not there. Set TRIALBOOK_URL to the server's address, not a page's."
        : 'no reason given.'
    const said = isPlainObject(reply) && typeof reply.detail === 'string' ? reply.detail : silence
    const detail = this.#token ? said.replaceAll(this.#token, '[token]') : said
    const advice =
      status === 401
        ? ` TRIALBOOK_TOKEN is ${this.#token ? 'not one' : 'not set'}. Make one at ${this.server}/settings.`
        : ''
    return new TrialbookError(codeOf(status), `${this.server} answered ${status}: ${detail}${advice}`)
  }

  #unreachable(error: unknown): TrialbookError {
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException }
    // A proxy's refusal lies one cause deeper, and undici's codes say less than its words.
    const code = cause?.syscall && cause.code
    const why =
      name === 'TimeoutError' ? 'no answer in time' : code || describeCause(cause?.cause ?? cause ?? error)
    return new TrialbookError('unavailable', `Cannot reach ${this.server}: ${why}.`)
  }
}
