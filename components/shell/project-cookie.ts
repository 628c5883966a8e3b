import { preferenceCookie } from './preference-cookie'

export const PROJECT_COOKIE = 'trialbook-project'

/** Only a preference: it grants nothing. */
export function projectCookie(id: string): string {
  return preferenceCookie(PROJECT_COOKIE, id)
}
