import { formatCount } from '@/lib/values/format'
import type { Excerpt } from './search'
import type { TurnLabel } from './turn-label'

export const TURNS_PER_PAGE = 50

export interface OutlineTotals {
  /** The highest turn, or 0. */
  turns: number
  /** Those in which a model call failed. */
  failed_turns: number
  /** Records that hold an error. */
  errors: number
}

/** Explains why the timeline numbers more or fewer turns than the result counts. Null where they agree. */
export function explainTurns({ turns, failed_turns }: OutlineTotals, counted: number | null): string | null {
  if (counted === null || turns === 0 || counted === turns) return null
  const lost = turns - counted
  if (lost < 0 || lost > failed_turns)
    return `in the timeline, though the run reported ${formatCount(counted)}`
  return `${formatCount(counted)} taken, ${formatCount(lost)} lost to failed model calls`
}

export interface OutlineTurn extends TurnLabel {
  turn: number
  /** Of its first record. */
  sequence: number
  has_error: boolean
  /** The sum of its steps' rewards. Null when none reported one. */
  reward: number | null
}

/** What to look for: a text, or else errors. */
export type SearchTarget = { text: string } | 'errors'

/** The matching records of an episode, seen from one record. `previous` and `next` go round the ends. */
export interface Matches {
  /** The record's sequence. */
  at: number
  count: number
  /** The record's place among them, from 1. Null when it is not one of them. */
  position: number | null
  previous: number | null
  next: number | null
  /** Where the text stands in that record. */
  excerpt: Excerpt | null
}
