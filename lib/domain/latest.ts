/** `latest` and `latest:TAG` stand for a Job wherever its id does. Null for any other text. */
export function parseLatest(typed: string): { tag: string | null } | null {
  const match = /^latest(?::(.*))?$/is.exec(typed.trim())
  return match && { tag: match[1] ?? null }
}
