export const PROJECT_COOKIE = 'trialbook-project'

const YEAR_SECONDS = 365 * 24 * 60 * 60

/** Only a preference: it grants nothing. */
export function projectCookie(id: string): string {
  return `${PROJECT_COOKIE}=${id}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`
}
