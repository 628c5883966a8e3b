import { deserialize, serialize } from 'node:v8'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { type LazyList, mapLazily } from './iterables'

const ENTRIES_PER_PAGE = 64
const MAX_OPEN_PAGES = 16

interface OpenPage<Value> {
  entries: Map<string, Value>
  isChanged: boolean
}

/** FNV-1a. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5
  for (let index = 0; index < key.length; index += 1)
    hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193)
  return hash >>> 0
}

/** Which pages may hold a key, without keeping the key: a hash table with linear probing. */
class PageIndex {
  private hashes = new Uint32Array(16)
  /** Counted from 1, so that 0 is an empty slot. */
  private pages = new Uint32Array(16)
  private size = 0

  add(hash: number, page: number): void {
    this.size += 1
    if (this.size > this.pages.length * 0.8) this.grow()
    this.place(hash, page + 1)
  }

  find(hash: number, holdsKey: (page: number) => boolean): number | null {
    const { hashes, pages } = this
    for (let slot = hash % pages.length; pages[slot] !== 0; slot = (slot + 1) % pages.length)
      if (hashes[slot] === hash && holdsKey(pages[slot]! - 1)) return pages[slot]! - 1
    return null
  }

  private place(hash: number, counted: number): void {
    let slot = hash % this.pages.length
    while (this.pages[slot] !== 0) slot = (slot + 1) % this.pages.length
    this.hashes[slot] = hash
    this.pages[slot] = counted
  }

  private grow(): void {
    const { hashes, pages } = this
    this.hashes = new Uint32Array(pages.length * 2)
    this.pages = new Uint32Array(pages.length * 2)
    pages.forEach((counted, slot) => counted !== 0 && this.place(hashes[slot]!, counted))
  }
}

/**
 * A `Map` for something of each Task or Trial, which keeps all but the entries in recent use compressed and off
 * the heap. It is quick while entries are used in about the order they were added, as a run uses them.
 * Values are plain data, and are changed only through `set`.
 */
export class PackedMap<Value> {
  private count = 0
  private readonly index = new PageIndex()
  private readonly packed: Uint8Array[] = []
  /** By number, the least recently used first. */
  private readonly open = new Map<number, OpenPage<Value>>()

  get size(): number {
    return this.count
  }

  has(key: string): boolean {
    return this.pageOf(key) !== null
  }

  get(key: string): Value | undefined {
    const number = this.pageOf(key)
    return number === null ? undefined : this.openPage(number).entries.get(key)
  }

  set(key: string, value: Value): void {
    const page = this.openPage(this.pageOf(key) ?? this.makeRoomFor(key))
    page.entries.set(key, value)
    page.isChanged = true
  }

  /** In the order added. Entries may be set meanwhile. */
  *entries(): Generator<[string, Value]> {
    for (let number = 0; number * ENTRIES_PER_PAGE < this.count; number += 1) {
      for (const key of [...this.openPage(number).entries.keys()])
        yield [key, this.openPage(number).entries.get(key) as Value]
    }
  }

  values(): LazyList<Value> {
    const entries = { length: this.count, [Symbol.iterator]: () => this.entries() }
    return mapLazily(entries, ([, value]) => value)
  }

  private pageOf(key: string): number | null {
    return this.index.find(hashOf(key), (number) => this.openPage(number).entries.has(key))
  }

  private makeRoomFor(key: string): number {
    const number = Math.floor(this.count / ENTRIES_PER_PAGE)
    this.index.add(hashOf(key), number)
    this.count += 1
    return number
  }

  private openPage(number: number): OpenPage<Value> {
    const page = this.open.get(number) ?? this.unpack(number)
    this.open.delete(number)
    this.open.set(number, page)
    if (this.open.size > MAX_OPEN_PAGES) this.packOldest()
    return page
  }

  private unpack(number: number): OpenPage<Value> {
    const bytes = this.packed[number]
    return { entries: bytes ? deserialize(inflateRawSync(bytes)) : new Map(), isChanged: false }
  }

  private packOldest(): void {
    const [number, { entries, isChanged }] = this.open.entries().next().value!
    // Copied, since zlib gives a small view of a large buffer.
    if (isChanged) this.packed[number] = new Uint8Array(deflateRawSync(serialize(entries), { level: 1 }))
    this.open.delete(number)
  }
}

export function packByName<Item extends { name: string }>(
  items: Iterable<Item>,
  packed = new PackedMap<Item>(),
): PackedMap<Item> {
  for (const item of items) packed.set(item.name, item)
  return packed
}
