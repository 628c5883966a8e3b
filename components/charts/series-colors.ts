/** The number of `--color-series-N` tokens in the theme. The first eight are the easiest to tell apart. */
const PALETTE_SIZE = 12
const CLEAREST = 8

export interface SeriesLook {
  color: string
  /** How many Agents of its name come before it. It picks the shape of its mark. */
  namesake: number
}

function preferredSlot(name: string): number {
  let hash = 0
  for (let index = 0; index < name.length; index++) hash = (hash * 31 + name.charCodeAt(index)) % 65_521
  return hash % CLEAREST
}

/** By slot, another that is easily taken for it: indigo and blue, teal and green, orange and gold, pink and purple. */
const LOOK_ALIKES = [4, 5, 7, 6, 0, 1, 3, 2]

function slotsOf(names: readonly string[]): Map<string, number> {
  const slots = new Map<string, number>()
  const taken = new Set<number>()
  for (const name of new Set(names)) {
    if (taken.size === PALETTE_SIZE) taken.clear()
    let slot = taken.size < CLEAREST ? preferredSlot(name) : taken.size
    const isTaken = (each: number): boolean =>
      taken.has(each) || (taken.size < CLEAREST / 2 && taken.has(LOOK_ALIKES[each] ?? each))
    while (isTaken(slot)) slot = (slot + 1) % CLEAREST
    taken.add(slot)
    slots.set(name, slot)
  }
  return slots
}

/**
 * A colour follows from the name, so an Agent keeps it from one Job and one comparison to the next. Where an earlier
 * name has that colour or, among few, one like it, the later takes a free one. `among` is all that the page can show, on any Benchmark.
 */
export function withSeriesColors<Item extends { name: string }>(
  items: readonly Item[],
  among: readonly { name: string }[] = items,
): (Item & SeriesLook)[] {
  const slots = slotsOf([...among, ...items].map(({ name }) => name))
  return items.map((item, index) => ({
    ...item,
    color: `var(--color-series-${(slots.get(item.name) ?? 0) + 1})`,
    namesake: items.slice(0, index).filter(({ name }) => name === item.name).length,
  }))
}
