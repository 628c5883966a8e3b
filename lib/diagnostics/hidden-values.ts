import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { oneLine } from '@/lib/values/format'
import { isPlainObject } from '@/lib/values/json'
import { PhraseIndex, wordsOf } from './phrases'

export const MAX_HIDDEN_VALUES = 5_000
/** A longer value is known by its first words. */
const MAX_WORDS = 32
const MAX_SHOWN_LENGTH = 80
/** Any request may hold these, in JSON or in an action's error. */
const COMMON_WORDS = ['true', 'false', 'null', 'none', 'error']
/** They say how a view is drawn, and hold nothing of the Environment's state. */
const LAYOUT_KEYS = ['schema', 'kind', 'title', 'label']

export interface HiddenValue {
  source: 'expected' | 'info' | 'view'
  /** The first record that holds it. Null for the answer key. */
  sequence: number | null
  text: string
}

/** An answer is worth flagging even as one short word. In `info` and `view`, short words are mostly statuses. */
function isDistinctive(words: readonly string[], source: HiddenValue['source']): boolean {
  const letters = words.join('')
  if (source === 'expected') return letters.length >= 4 && !COMMON_WORDS.includes(letters)
  return letters.length >= (/\d/.test(letters) ? 5 : 10)
}

function* leavesOf(whole: unknown, skippedKeys: readonly string[]): Generator<string> {
  const values = [whole]
  for (const value of values) {
    if (Array.isArray(value)) for (const item of value) values.push(item)
    else if (isPlainObject(value)) {
      for (const [key, item] of Object.entries(value)) if (!skippedKeys.includes(key)) values.push(item)
    } else if (value !== null && value !== undefined) yield String(value)
  }
}

function firstWords(text: string): string[] {
  const words: string[] = []
  for (const word of wordsOf(text)) if (words.push(word) === MAX_WORDS) break
  return words
}

/** The distinctive values that an Agent is not meant to see. */
export class HiddenValues {
  readonly index = new PhraseIndex<HiddenValue>()
  /** There were more than the index takes. */
  overflowed = false

  constructor(expected: unknown) {
    this.add(expected, 'expected', null)
  }

  collect(record: EpisodeRecord): void {
    if (record.kind !== 'environment.reset' && record.kind !== 'environment.step') return
    this.add(record.info, 'info', record.sequence)
    this.add(record.view, 'view', record.sequence)
  }

  private add(value: unknown, source: HiddenValue['source'], sequence: number | null): void {
    for (const text of leavesOf(value, source === 'view' ? LAYOUT_KEYS : [])) {
      if (this.overflowed) return
      const words = firstWords(text)
      if (!isDistinctive(words, source)) continue
      if (this.index.size === MAX_HIDDEN_VALUES) this.overflowed = true
      else this.index.add(words, { source, sequence, text: oneLine(text, MAX_SHOWN_LENGTH) })
    }
  }
}
