/** A longer episode has several turns to each. */
export const MAX_STRIP_BARS = 100

/** Some turns in a row, as the store sums them. */
export interface TurnGroup {
  first_turn: number
  last_turn: number
  /** Of its first record that holds an error, or else of its first. */
  sequence: number
  errors: number
  tokens: number | null
  started_ms: number | null
  ended_ms: number | null
  /** The sum of its records' own. */
  duration_ms: number | null
}

export interface StripBar extends Omit<TurnGroup, 'started_ms' | 'ended_ms' | 'duration_ms'> {
  ms: number | null
  /** The source only stamped its records, so `ms` may hold the making of the next turn's reply. */
  is_between_stamps: boolean
}

function msUntilNext({ started_ms, ended_ms }: TurnGroup, next: TurnGroup | undefined): number | null {
  const end = next ? next.started_ms : ended_ms
  return started_ms === null || end === null || end < started_ms ? null : end - started_ms
}

/**
 * A bar's time runs from its start to the next one's, and so holds tools that no record timed. Where the source
 * has no clock, or stamped every record alike, it is the sum of the records' durations.
 */
export function toStripBars(groups: readonly TurnGroup[]): StripBar[] {
  const hasClock = new Set(groups.flatMap(({ started_ms }) => started_ms ?? [])).size > 1
  return groups.map((group, index) => {
    const { first_turn, last_turn, sequence, errors, tokens, duration_ms } = group
    const ms = (hasClock ? msUntilNext(group, groups[index + 1]) : null) ?? duration_ms
    return { first_turn, last_turn, sequence, errors, tokens, ms, is_between_stamps: duration_ms === null }
  })
}
