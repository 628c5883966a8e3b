import { request } from '@/app/_lib/request'

export type AccountRoute = 'sign-in' | 'sign-out' | 'join' | 'password' | 'reset-password'

/** Ends with a whole new page, so that nothing read under the old session stays. */
export async function postForm(route: AccountRoute, form: object, next: string): Promise<void> {
  await request(`/api/ui/account/${route}`, { method: 'POST', body: JSON.stringify(form) })
  location.assign(next)
}
