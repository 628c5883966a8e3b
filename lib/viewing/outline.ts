import type { EpisodeRecord, ToolCall } from '@/lib/domain/trial/episode'
import { formatCount, oneLine } from '@/lib/values/format'
import { toText } from '@/lib/values/json'
import type { Excerpt } from './search'

export const TURNS_PER_PAGE = 50
const LABEL_LENGTH = 80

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
  if (lost < 0 || lost > failed_turns) return `in the timeline; the result reports ${formatCount(counted)}`
  return `${formatCount(counted)} taken, ${formatCount(lost)} lost to failed model calls`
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

function summarizeCall({ function: { name, arguments: json } }: ToolCall): string {
  return `${name} ${json.replace(/"\w+":|[{}"]/g, '')}`
}

function summarizeRecord(record: EpisodeRecord): string {
  switch (record.kind) {
    case 'environment.step':
      if (record.action === '') return toText(record.observation ?? '')
      if (record.customer) return toText(record.arguments.message ?? '')
      return [record.action, ...Object.values(record.arguments).map(toText)].join(' ')
    case 'model.call':
      if (record.error !== null) return `Call failed: ${record.error}`
      return record.tool_calls[0] ? summarizeCall(record.tool_calls[0]) : record.text.trim()
    case 'message':
      return toText(record.content ?? '')
    case 'environment.reset':
      return toText(record.observation ?? '')
  }
}

/** A turn in a few words: its first action, else its reply, else whatever it starts with. */
export function outlineLabel(records: readonly EpisodeRecord[]): string {
  const record =
    records.find((each) => each.kind === 'environment.step' && each.action !== '') ??
    records.find(({ kind }) => kind === 'model.call') ??
    records[0]
  if (!record) return 'A large record'
  return oneLine(summarizeRecord(record) || (record.error ?? ''), LABEL_LENGTH).toWellFormed()
}
