import { type ErrorCode, isTrialbookError } from '@/lib/domain/errors'
import { stringifyJson } from '@/lib/domain/json'
import { sharedStore } from '@/lib/store/shared-store'
import type { Store } from '@/lib/store/store'

const HTTP_STATUSES: Record<ErrorCode, number> = {
  usage: 400,
  invalid_input: 422,
  not_found: 404,
  conflict: 409,
  unavailable: 503,
}

export interface IdContext<More = unknown> {
  params: Promise<{ id: string } & More>
}

function json(body: unknown, status: number): Response {
  const headers = { 'content-type': 'application/json', 'cache-control': 'no-store' }
  return new Response(stringifyJson(body), { status, headers })
}

export function plainText(text: string): Response {
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }
  return new Response(text, { headers })
}

/** Runs a route's operation and sends what it returns, as JSON unless it is a Response already. */
export async function respond(operation: (store: Store) => Promise<unknown>): Promise<Response> {
  try {
    const result = await operation(sharedStore())
    return result instanceof Response ? result : json(result, 200)
  } catch (error) {
    if (isTrialbookError(error)) return json({ detail: error.message }, HTTP_STATUSES[error.code])
    console.error(error)
    return json({ detail: 'The server met an error that it did not expect. Its log has the cause.' }, 500)
  }
}
