import { HTTP_STATUSES } from '@/lib/domain/errors'
import { stringifyJson } from '@/lib/domain/json'
import { asExpected } from '@/lib/domain/outage'
import type { Role } from '@/lib/domain/team/access'
import { shareRead } from '@/lib/store/share-read'
import type { Store } from '@/lib/store/store'
import { authorize, type Operation } from './authorize'
import { VERSION_HEADER } from './version-header'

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

/** For the few routes that are open to all. Sends what the work returns, as JSON unless it is a Response already. */
export async function respondToAnyone(work: () => Promise<unknown>): Promise<Response> {
  try {
    const result = await work()
    return result instanceof Response ? result : json(result, 200)
  } catch (error) {
    const expected = asExpected(error)
    if (expected) {
      const fields = Object.keys(expected.fields).length > 0 ? expected.fields : undefined
      return json({ detail: expected.message, fields }, HTTP_STATUSES[expected.code])
    }
    console.error(error)
    return json({ detail: 'The server met an error that it did not expect. Its log has the cause.' }, 500)
  }
}

/** Runs a route's operation for a caller who holds the role. */
export function respond(operation: Operation<unknown>, least: Role = 'member'): Promise<Response> {
  return respondToAnyone(() => authorize(operation, least))
}

/**
 * For a route that gives every member of a project the same. Pages that ask on seeing the same version share one
 * read, which began after that version was stored and so is at least as new.
 */
export function respondToViewers(
  request: Request,
  operation: (store: Store) => Promise<unknown>,
): Promise<Response> {
  const version = request.headers.get(VERSION_HEADER)
  if (version === null) return respond(operation)
  return respond((store) =>
    shareRead(
      store,
      ['route', request.url, version],
      () => operation(store),
      () => true,
    ),
  )
}
