/** A list that may be made item by item, anew each time that it is read. */
export interface LazyList<Item> extends Iterable<Item> {
  readonly length: number
}

export function mapLazily<From, To>(list: LazyList<From>, convert: (item: From) => To): LazyList<To> {
  return {
    length: list.length,
    *[Symbol.iterator]() {
      for (const item of list) yield convert(item)
    },
  }
}

export function* batchesOf<Item>(items: Iterable<Item>, size: number): Generator<Item[]> {
  let batch: Item[] = []
  for (const item of items) {
    if (batch.push(item) < size) continue
    yield batch
    batch = []
  }
  if (batch.length > 0) yield batch
}

export function countWhere<Item>(items: Iterable<Item>, isCounted: (item: Item) => boolean): number {
  let count = 0
  for (const item of items) if (isCounted(item)) count += 1
  return count
}
