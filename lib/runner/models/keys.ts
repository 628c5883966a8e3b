import { isPlainObject, stringifyJson } from '@/lib/domain/values/json'

/** Shorter keys are placeholders for local servers, and would match ordinary words. */
const MIN_SECRET_LENGTH = 8
const KEY_VARIABLE = /(API_?KEY|_ACCESS_KEY|_TOKEN|_SECRET)$/i

const keysInUse = new Set<string>()

export function keepSecret(key: string): void {
  if (key.length >= MIN_SECRET_LENGTH) keysInUse.add(key)
}

export function readKey(variable: string): string | null {
  const key = process.env[variable]?.trim() || null
  if (key) keepSecret(key)
  return key
}

/** Those that our models use, and those that a Harness may have read for a client of its own. */
export function knownKeys(): string[] {
  // `Object.keys` would search the environment anew for each name, several times in every Trial.
  const variables = Object.getOwnPropertyNames(process.env)
  for (const variable of variables) if (KEY_VARIABLE.test(variable)) readKey(variable)
  return [...keysInUse].sort((a, b) => b.length - a.length)
}

/** Providers and HTTP clients quote the key in some of their errors. */
export function withoutKeys(text: string, keys: readonly string[] = knownKeys()): string {
  return keys.reduce((clean, key) => clean.replaceAll(key, '[key removed]'), text)
}

function cleanStrings(value: unknown, keys: readonly string[]): unknown {
  if (typeof value === 'string') return withoutKeys(value, keys)
  if (Array.isArray(value)) return value.map((item) => cleanStrings(item, keys))
  if (!isPlainObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [withoutKeys(name, keys), cleanStrings(part, keys)]),
  )
}

/** For JSON data. A value that holds no key is given back as it is. */
export function valueWithoutKeys<Value>(value: Value): Value {
  const text = stringifyJson(value)
  const held = knownKeys().filter((key) => text.includes(stringifyJson(key).slice(1, -1)))
  return held.length > 0 ? (cleanStrings(value, held) as Value) : value
}

/** Latin-1 gives every byte back as it was, so the file need not be text. */
export function bytesWithoutKeys(bytes: Uint8Array, keys: readonly string[]): Uint8Array {
  return Buffer.from(withoutKeys(Buffer.from(bytes).toString('latin1'), keys), 'latin1')
}
