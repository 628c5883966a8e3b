/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

export function countBy<Item, Key extends string>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key | null,
): Partial<Record<Key, number>> {
  const counts: Partial<Record<Key, number>> = {}
  for (const item of items) {
    const key = keyOf(item)
    if (key !== null) counts[key] = (counts[key] ?? 0) + 1
  }
  return counts
}

/** Stable. Items without the figure come last in either direction. */
export function sortByFigure<Item>(
  items: readonly Item[],
  figureOf: (item: Item) => number | null,
  { descending = false } = {},
): Item[] {
  const rankOf = (figure: number | null): number =>
    figure === null ? Number.MAX_VALUE : descending ? -figure : figure
  return items
    .map((item) => ({ item, rank: rankOf(figureOf(item)) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}
