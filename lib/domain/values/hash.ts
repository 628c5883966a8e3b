import { createHash, type Hash } from 'node:crypto'
import { type LazyList, mapLazily } from './iterables'
import { isPlainObject, stringifyJson } from './json'

export type IdPrefix = 'job' | 'trl' | 'rev' | 'aud' | 'prj'

const DIGEST_PREFIX = 'sha256:'
const DIGEST_BYTES = 32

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

/** The same as `digestOfValue` of the list, without making the whole of its text. */
export function digestOfList(items: Iterable<unknown>): string {
  const sha256 = createHash('sha256').update('[')
  let separator = ''
  for (const item of items) {
    sha256.update(separator + stringifyJson(withSortedKeys(item)))
    separator = ','
  }
  return digestOfHash(sha256.update(']'))
}

/** The digests in order. They are sorted as bytes, which take a quarter of the memory that their text does. */
export function sortDigests(digests: LazyList<string>): LazyList<string> {
  const bytes = Buffer.alloc(digests.length * DIGEST_BYTES)
  const starts: number[] = []
  for (const digest of digests) {
    const start = starts.length * DIGEST_BYTES
    bytes.write(hexOfDigest(digest), start, 'hex')
    starts.push(start)
  }
  starts.sort((a, b) => bytes.compare(bytes, b, b + DIGEST_BYTES, a, a + DIGEST_BYTES))
  return mapLazily(starts, (start) => DIGEST_PREFIX + bytes.toString('hex', start, start + DIGEST_BYTES))
}

/** The same identity always gives the same id, which is what makes recording twice harmless. */
export function deriveId(prefix: IdPrefix, identity: unknown): string {
  return `${prefix}_${hexOfDigest(digestOfValue(identity)).slice(0, 24)}`
}
