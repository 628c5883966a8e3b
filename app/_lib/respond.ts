import { HTTP_STATUSES, TrialbookError } from '@/lib/domain/errors'
import type { Role } from '@/lib/domain/team/access'
import { asExpected } from '@/lib/system/outage'
import { stringifyJson } from '@/lib/values/json'
import { authorize, currentCaller, currentChoice, type Operation } from './authorize'

const JSON_HEADERS = { 'content-type': 'application/json', 'cache-control': 'no-store' }

function json(body: unknown, status: number): Response {
  return new Response(stringifyJson(body), { status, headers: JSON_HEADERS })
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

/** Answers a page's request. It must name its project, since the cookie is whichever tab's that was last in front. */
export function respond(operation: Operation<unknown>, least: Role = 'member'): Promise<Response> {
  return respondToAnyone(async () => {
    if ((await currentCaller())?.person && !(await currentChoice()).required)
      throw new TrialbookError('forbidden', 'The request names no project.')
    return authorize(operation, least)
  })
}
