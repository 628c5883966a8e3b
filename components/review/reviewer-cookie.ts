export const REVIEWER_COOKIE = 'trialbook-reviewer'

const YEAR_SECONDS = 365 * 24 * 60 * 60

/** In the browser: a server action that set a cookie would draw the page just graded again. */
export function rememberReviewer(name: string): void {
  document.cookie = `${REVIEWER_COOKIE}=${encodeURIComponent(name.trim().toWellFormed())}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`
}
