import { request } from '@/app/_lib/request'
import { randomWriteKey } from '@/app/_lib/use-write'
import { WRITE_KEY_HEADER } from '@/lib/page-api/read'

export type AccountRoute = 'sign-in' | 'sign-out' | 'join' | 'password' | 'reset-password'

/** One serves for the page's life, since the first form that succeeds ends it. */
const WRITE_KEY = randomWriteKey()

/** Ends with a whole new page, so that nothing read under the old session stays. */
export async function postForm(route: AccountRoute, form: object, next: string): Promise<void> {
  const headers = { [WRITE_KEY_HEADER]: WRITE_KEY }
  await request(`/api/ui/account/${route}`, { method: 'POST', headers, body: JSON.stringify(form) })
  location.assign(next)
}
