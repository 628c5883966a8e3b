import { preferenceCookie } from './preference-cookie'

export const PROJECT_COOKIE = 'trialbook-project'

/** The project that an address opens in when it names none. Only a preference: it grants nothing. */
export function projectCookie(id: string): string {
  return preferenceCookie(PROJECT_COOKIE, id)
}
