const YEAR_SECONDS = 365 * 24 * 60 * 60

/** What a browser remembers for a year, as `document.cookie` and Set-Cookie both take it. */
export function preferenceCookie(name: string, value: string): string {
  return `${name}=${encodeURIComponent(value)}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`
}
