/** Only a path on this server: a link must not send a person elsewhere once they have signed in. */
export function localPath(next: unknown): string {
  return typeof next === 'string' && /^\/(?![/\\])[!-~]*$/.test(next) ? next : '/'
}

export function signInAddress(next: string): string {
  return next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`
}
