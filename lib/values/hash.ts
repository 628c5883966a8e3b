import { createHash, type Hash } from 'node:crypto'
import { isPlainObject, stringifyJson } from './json'

export type IdPrefix = 'job' | 'trl' | 'rev' | 'aud' | 'ann' | 'prj'

const DIGEST_PREFIX = 'sha256:'

export function digestOfHash(sha256: Hash): string {
  return DIGEST_PREFIX + sha256.digest('hex')
}

export function digestOfBytes(bytes: Uint8Array | string): string {
  return digestOfHash(createHash('sha256').update(bytes))
}

export function hexOfDigest(digest: string): string {
  return digest.slice(DIGEST_PREFIX.length)
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys)
  if (!isPlainObject(value) || 'toJSON' in value) return value
  const keys = Object.keys(value).sort()
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]))
}

/** The order of an object's keys does not enter the digest. */
export function digestOfValue(value: unknown): string {
  return digestOfBytes(stringifyJson(withSortedKeys(value)))
}

/** The same identity always gives the same id, which is what makes recording twice harmless. */
export function deriveId(prefix: IdPrefix, identity: unknown): string {
  return `${prefix}_${hexOfDigest(digestOfValue(identity)).slice(0, 24)}`
}
