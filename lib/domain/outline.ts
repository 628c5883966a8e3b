import type { EpisodeRecord } from './episode'
import { oneLine } from './format'
import { toText } from './json'
import type { Excerpt } from './search'

export const TURNS_PER_PAGE = 50
const LABEL_LENGTH = 80

export interface OutlineTotals {
  /** The highest turn, or 0. */
  turns: number
  /** Records that hold an error. */
  errors: number
}

export interface OutlineTurn {
  turn: number
  /** Of its first record. */
  sequence: number
  label: string
  has_error: boolean
  /** The sum of its steps' rewards. Null when none reported one. */
  reward: number | null
}

/** What to look for: a text, or else errors. */
export type Sought = { text: string } | 'errors'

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

function gistOf(record: EpisodeRecord): string {
  switch (record.kind) {
    case 'environment.step':
      if (record.action === '') return toText(record.observation ?? '')
      return [record.action, ...Object.values(record.arguments).map(toText)].join(' ')
    case 'model.call':
      return record.text.trim() || record.tool_calls.map((call) => call.function.name).join(', ')
    case 'message':
      return toText(record.content ?? '')
    case 'environment.reset':
      return toText(record.observation ?? '')
  }
}

/** What was done or said in a record, in a few words. */
export function outlineLabel(record: EpisodeRecord): string {
  return oneLine(gistOf(record) || (record.error ?? ''), LABEL_LENGTH).toWellFormed()
}
