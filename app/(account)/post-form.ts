import { fetchJson } from '@/app/_lib/use-server-data'

export type AccountRoute = 'sign-in' | 'sign-out' | 'join' | 'password' | 'reset-password'

/** Ends with a whole new page, so that nothing read under the old session stays. */
export async function postForm(route: AccountRoute, form: object, next: string): Promise<void> {
  await fetchJson(`/api/ui/account/${route}`, undefined, { method: 'POST', body: JSON.stringify(form) })
  location.assign(next)
}
