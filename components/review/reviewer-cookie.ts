export const REVIEWER_COOKIE = 'trialbook-reviewer'

const YEAR_SECONDS = 365 * 24 * 60 * 60

export function rememberReviewer(name: string): void {
  document.cookie = `${REVIEWER_COOKIE}=${encodeURIComponent(name)}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`
}
