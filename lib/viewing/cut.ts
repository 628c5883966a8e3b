import { isPlainObject } from '@/lib/values/json'

/** Roughly how many characters of one field reach a page unasked. */
const FIELD_BUDGET = 20_000
/** Short strings, such as a role or a name, stay whole even once the budget is spent. */
const SHORT_STRING = 200
/** Likewise the keys of a small object, so that a message or a tool call keeps its shape. */
const FEW_KEYS = 12
const MAX_DEPTH = 32
const COST_OF_A_VALUE = 8
const FIRST_HALF_OF_A_PAIR = /[\ud800-\udbff]$/

/** The start of a large value, in the same shape. Null when the value is small enough to send whole. */
export function cutValue(whole: unknown): { start: unknown } | null {
  let left = FIELD_BUDGET
  let wasCut = false

  function cutText(text: string): string {
    const length = Math.max(left, SHORT_STRING)
    left -= Math.min(text.length, length)
    if (text.length <= length) return text
    wasCut = true
    return `${text.slice(0, length).replace(FIRST_HALF_OF_A_PAIR, '')}…`
  }

  function takeWhileRoom<Item>(items: Item[], atLeast: number, cutItem: (item: Item) => Item): Item[] {
    const kept: Item[] = []
    for (const item of items) {
      if (left <= (kept.length < atLeast ? -FIELD_BUDGET : 0)) break
      kept.push(cutItem(item))
    }
    wasCut ||= kept.length < items.length
    return kept
  }

  function cut(value: unknown, depth: number): unknown {
    left -= COST_OF_A_VALUE
    if (typeof value === 'string') return cutText(value)
    if (depth > MAX_DEPTH) {
      wasCut = true
      return '…'
    }
    if (Array.isArray(value)) return takeWhileRoom(value, 0, (item) => cut(item, depth + 1))
    if (!isPlainObject(value)) return value
    return Object.fromEntries(
      takeWhileRoom(Object.entries(value), FEW_KEYS, ([key, item]) => [cutText(key), cut(item, depth + 1)]),
    )
  }

  const start = cut(whole, 0)
  return wasCut ? { start } : null
}

/** Something on its way to a page, which may hold only the start of some fields. */
export type Cut<Whole> = Whole & { cut_fields?: { label: string; bytes: number; url: string }[] }
