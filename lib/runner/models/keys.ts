import { findKeysByShape } from '@/lib/domain/key-shapes'
import { findSecrets, maskBytes, maskText, RUN_MASK, spellingsOf } from '@/lib/domain/secrets'
import { isPlainObject, stringifyJson } from '@/lib/values/json'
import { findSecretsInFile } from './secret-files'

const keysInUse = new Set<string>()
/** The value with which each variable was last examined. */
const examined = new Map<string, string>()

export function keepSecret(key: string): void {
  for (const spelling of spellingsOf(key)) keysInUse.add(spelling)
}

export function keepSecretsOf(variables: Record<string, string | undefined>): void {
  // `Object.keys` would search the environment anew for each name, several times in every Trial.
  for (const name of Object.getOwnPropertyNames(variables)) {
    const value = variables[name] ?? ''
    if (examined.get(name) === value) continue
    examined.set(name, value)
    for (const secret of findSecrets(name, value)) keysInUse.add(secret)
  }
}

/** For a file that an Agent is given, since what it reads or changes is recorded. */
export function keepSecretsOfFile(path: string, bytes: Buffer): void {
  for (const secret of findSecretsInFile(path, bytes)) keysInUse.add(secret)
}

export function readKey(variable: string): string | null {
  const key = process.env[variable]?.trim() || null
  if (key) keepSecret(key)
  return key
}

/** Those that our models use, and those that a Harness may have read for a client of its own. */
export function knownKeys(): string[] {
  keepSecretsOf(process.env)
  return [...keysInUse]
}

/** Providers and HTTP clients quote the key in some of their errors. */
export function withoutSecrets(text: string, keys: readonly string[] = knownKeys()): string {
  return maskText(text, [...keys, ...findKeysByShape(text)], RUN_MASK)
}

function cleanStrings(value: unknown, keys: readonly string[]): unknown {
  if (typeof value === 'string') return maskText(value, keys, RUN_MASK)
  if (Array.isArray(value)) return value.map((item) => cleanStrings(item, keys))
  if (!isPlainObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [maskText(name, keys, RUN_MASK), cleanStrings(part, keys)]),
  )
}

/** For JSON data. A value that holds no key is given back as it is. */
export function valueWithoutSecrets<Value>(value: Value, keys: readonly string[] = knownKeys()): Value {
  const text = stringifyJson(value)
  const known = keys.filter((key) => text.includes(stringifyJson(key).slice(1, -1)))
  const held = [...known, ...findKeysByShape(text)]
  return held.length > 0 ? (cleanStrings(value, held) as Value) : value
}

/** For what is pinned, or goes back to the Agent. A key that is known only by its shape may be a Task's data. */
export function withoutKnownSecrets<Value>(value: Value): Value {
  return cleanStrings(value, knownKeys()) as Value
}

export function bytesWithoutSecrets(bytes: Uint8Array, keys: readonly string[]): Uint8Array {
  const shaped = findKeysByShape(Buffer.from(bytes).toString('latin1'))
  return maskBytes(bytes, [...keys, ...shaped], RUN_MASK)
}
