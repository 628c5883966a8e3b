import { stringifyJson } from '@/lib/values/json'

/** Well under the server's limits, so that a request is quick and one large item still fits. */
export const BATCH_BYTES = 4_000_000
export const BATCH_ITEMS = 1_000

export function weightOf(item: unknown): number {
  return stringifyJson(item).length
}

export function* inBatches<Item>(items: Iterable<Item>): Generator<Item[]> {
  const batch: Item[] = []
  let bytes = 0
  for (const item of items) {
    const weight = weightOf(item)
    if (batch.length === BATCH_ITEMS || (batch.length > 0 && bytes + weight > BATCH_BYTES)) {
      yield batch.splice(0)
      bytes = 0
    }
    batch.push(item)
    bytes += weight
  }
  if (batch.length > 0) yield batch
}
