import { parse } from 'dotenv'
import { findSecrets, maskBytes, maskText, RUN_MASK, spellingsOf } from '@/lib/domain/secrets'
import { isEnvFile } from '@/lib/system/env-file'
import { isPlainObject, stringifyJson } from '@/lib/values/json'

/** Such a `.env` holds placeholders. */
const IS_SAMPLE = /\.(example|sample|template|dist)$/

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

/** For a file that an Agent is given, since what it reads or changes is recorded. Only a `.env` is looked into. */
export function keepSecretsOfFile(path: string, bytes: Buffer): void {
  if (isEnvFile(path) && !IS_SAMPLE.test(path)) keepSecretsOf(parse(bytes))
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
  return maskText(text, keys, RUN_MASK)
}

function cleanStrings(value: unknown, keys: readonly string[]): unknown {
  if (typeof value === 'string') return withoutSecrets(value, keys)
  if (Array.isArray(value)) return value.map((item) => cleanStrings(item, keys))
  if (!isPlainObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [withoutSecrets(name, keys), cleanStrings(part, keys)]),
  )
}

/** For JSON data. A value that holds no key is given back as it is. */
export function valueWithoutSecrets<Value>(value: Value, keys: readonly string[] = knownKeys()): Value {
  if (keys.length === 0) return value
  const text = stringifyJson(value)
  const held = keys.filter((key) => text.includes(stringifyJson(key).slice(1, -1)))
  return held.length > 0 ? (cleanStrings(value, held) as Value) : value
}

export function bytesWithoutSecrets(bytes: Uint8Array, keys: readonly string[]): Uint8Array {
  return maskBytes(bytes, keys, RUN_MASK)
}
