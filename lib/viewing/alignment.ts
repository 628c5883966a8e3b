import type { SequenceRange } from './timeline'

export const ALIGNED_TURNS_PER_PAGE = 100

/** The first turn of the page that holds this one. Turn 0 is all that comes before the first. */
export function firstTurnOfPage(turn: number): number {
  return turn - (turn % ALIGNED_TURNS_PER_PAGE)
}

/**
 * The records of each turn in a page, or null for a turn that has none. A turn runs until a later one starts, so
 * every record is in exactly one, even a record with no turn or a subagent's with its own numbers.
 * `firsts` gives the first record of each turn, and under the turn past the page, the first of any later turn.
 */
export function rangesOfTurns(
  from: number,
  firsts: ReadonlyMap<number, number>,
  recordCount: number,
): (SequenceRange | null)[] {
  const ranges: (SequenceRange | null)[] = []
  let next = firsts.get(from + ALIGNED_TURNS_PER_PAGE) ?? recordCount + 1
  for (let turn = from + ALIGNED_TURNS_PER_PAGE - 1; turn >= from; turn -= 1) {
    const start = Math.min(turn === 0 ? 1 : (firsts.get(turn) ?? next), next)
    ranges.unshift(start < next ? { from: start, to: next - 1 } : null)
    next = start
  }
  return ranges
}
