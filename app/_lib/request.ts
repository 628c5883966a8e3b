import { type ErrorCode, HTTP_STATUSES, isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import { isPlainObject, parseJson } from '@/lib/values/json'
import { signInAddress } from './addresses'

/** Longer than the server lets an eval load. A connection that is silent for so long is lost. */
const TIMEOUT_MS = 90_000

const CODES = new Map(Object.entries(HTTP_STATUSES).map(([code, status]) => [status, code as ErrorCode]))

/** The project that this tab shows. Null without sign-in. A tab changes its project only with a whole new page. */
export function projectOfTab(): string | null {
  return document.documentElement.dataset.project ?? null
}

/** Whether the same request may well succeed later: the browser is offline, or the server or its database is away. */
export function isTemporary(error: unknown): boolean {
  return isTrialbookError(error, 'unavailable')
}

function noAnswer(cause?: unknown): TrialbookError {
  const message = navigator.onLine ? 'The server does not answer.' : 'This browser is offline.'
  return new TrialbookError('unavailable', message, { cause })
}

/** Our own refusals are JSON. Any other came from a proxy on the way. */
export function refusalOf(status: number, text: string): TrialbookError {
  const body = text.startsWith('{"detail"') ? parseJson(text) : null
  if (!isPlainObject(body)) {
    const code = status >= 500 || status === 408 || status === 429 ? 'unavailable' : 'invalid_input'
    return new TrialbookError(code, `The server answered with the status ${status}.`)
  }
  const fields = body.fields as Record<string, string> | undefined
  return new TrialbookError(CODES.get(status) ?? 'unavailable', String(body.detail), { fields })
}

/** Gives the JSON of a route. Every failure is a `TrialbookError`, whose code says why. */
export async function request(address: string, { signal, ...init }: RequestInit = {}): Promise<unknown> {
  const deadline = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])])
  const { status, text } = await fetch(address, { ...init, signal: deadline })
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch((cause: unknown) => Promise.reject(noAnswer(cause)))
  if (status === HTTP_STATUSES.unauthenticated)
    location.assign(signInAddress(location.pathname + location.search))
  if (status !== 200) throw refusalOf(status, text)
  try {
    return parseJson(text)
  } catch (cause) {
    // Such as the sign-in page of a hotel's network.
    throw noAnswer(cause)
  }
}
