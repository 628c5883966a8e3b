/** `latest` and `latest:TAG` stand for a Job wherever its id does. Null for any other text. */
export function parseLatest(typed: string): { tag: string | null } | null {
  const match = /^latest(?::(.*))?$/is.exec(typed.trim())
  return match && { tag: match[1] ?? null }
}

/** The one among the Jobs, as they were typed, that a baseline names, alone or before `/AGENT`. */
export function findNamedIn(baseline: string, typedIds: readonly string[]): string | undefined {
  return typedIds
    .filter((each) => `${baseline}/`.startsWith(`${each}/`))
    .sort((a, b) => b.length - a.length)[0]
}
