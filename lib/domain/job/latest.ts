/** `latest` and `latest:TAG` stand for a Job wherever its id does. Null for any other text. */
export function parseLatest(typed: string): { tag: string | null } | null {
  const match = /^latest(?::(.*))?$/is.exec(typed.trim())
  return match && { tag: match[1] ?? null }
}

/** The `latest` or `latest:TAG` among the Jobs that a baseline names, alone or before `/AGENT`. */
export function findLatestIn(baseline: string, typedIds: readonly string[]): string | undefined {
  return typedIds
    .filter((each) => parseLatest(each) && `${baseline}/`.startsWith(`${each}/`))
    .sort((a, b) => b.length - a.length)[0]
}
