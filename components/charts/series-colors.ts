/** The number of `--color-series-N` tokens in the theme. */
const PALETTE_SIZE = 8

function preferredSlot(name: string): number {
  let hash = 0
  for (let index = 0; index < name.length; index++) hash = (hash * 31 + name.charCodeAt(index)) % 65_521
  return hash % PALETTE_SIZE
}

/**
 * A colour follows from the name, so an Agent keeps it from one comparison to the next. Where an earlier
 * item has that colour, the later takes the next free one: none repeats until all are in use.
 */
export function withSeriesColors<Item extends { name: string }>(
  items: readonly Item[],
): (Item & { color: string })[] {
  const taken = new Set<number>()
  return items.map((item) => {
    if (taken.size === PALETTE_SIZE) taken.clear()
    let slot = preferredSlot(item.name)
    while (taken.has(slot)) slot = (slot + 1) % PALETTE_SIZE
    taken.add(slot)
    return { ...item, color: `var(--color-series-${slot + 1})` }
  })
}
