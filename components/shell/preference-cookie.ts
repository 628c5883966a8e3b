const YEAR_SECONDS = 365 * 24 * 60 * 60

/** What a browser remembers for a year, as `document.cookie` and Set-Cookie both take it. */
export function preferenceCookie(name: string, value: string): string {
  return `${name}=${encodeURIComponent(value)}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`
}

export const PROJECT_COOKIE = 'trialbook-project'

/** The project that an address opens in when it names none. Only a preference: it grants nothing. */
export function projectCookie(id: string): string {
  return preferenceCookie(PROJECT_COOKIE, id)
}
