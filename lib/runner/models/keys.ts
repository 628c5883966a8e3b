/** Shorter keys are placeholders for local servers, and would match ordinary words. */
const MIN_SECRET_LENGTH = 8

const keysInUse = new Set<string>()

export function readKey(variable: string): string | null {
  const key = process.env[variable]?.trim() || null
  if (key && key.length >= MIN_SECRET_LENGTH) keysInUse.add(key)
  return key
}

/** Providers and HTTP clients quote the key in some of their errors. */
export function withoutKeys(text: string): string {
  let clean = text
  for (const key of keysInUse) clean = clean.replaceAll(key, '[key removed]')
  return clean
}
