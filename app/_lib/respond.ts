import { HTTP_STATUSES } from '@/lib/domain/errors'
import { stringifyJson } from '@/lib/domain/values/json'
import { asExpected } from '@/lib/domain/outage'
import type { Role } from '@/lib/domain/team/access'
import { sharedServices } from '@/lib/server/services'
import { VERSION_HEADER } from '@/lib/system/version-header'
import type { Store } from '@/lib/store/store'
import { accessOf, authorize, type Operation } from './authorize'

export interface IdContext<More = unknown> {
  params: Promise<{ id: string } & More>
}

const JSON_HEADERS = { 'content-type': 'application/json', 'cache-control': 'no-store' }

function json(body: unknown, status: number): Response {
  return new Response(stringifyJson(body), { status, headers: JSON_HEADERS })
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

/** For a route that gives every member of a project the same, and that live pages ask for again and again. */
export function respondToPolls<Result>(
  request: Request,
  operation: (store: Store) => Promise<Result>,
  mayKeep: (result: Result) => boolean,
): Promise<Response> {
  return respond(async (store) => {
    const text = await sharedServices().answers.share(request.headers, {
      projectId: store.projectId,
      read: () => operation(store),
      mayKeep,
      projectOf: async (sent) => (await accessOf(sent, 'member')).project.id,
    })
    return new Response(text, { headers: JSON_HEADERS })
  }, 'member')
}

/** Pages that ask on seeing the same version share one read, which began after it was stored and so is at least as new. */
export function respondToViewers(
  request: Request,
  operation: (store: Store) => Promise<unknown>,
): Promise<Response> {
  return request.headers.has(VERSION_HEADER)
    ? respondToPolls(request, operation, () => true)
    : respond(operation)
}
