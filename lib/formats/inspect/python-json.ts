import { replaceOutsideStrings } from '@/lib/values/json'
import { invalidAt, parseJsonDocument } from '../files/parse'
import { describeMissingContent } from '../files/source-folder'

const MAY_HOLD_BARE_WORD = /[:,[]\s*(NaN|-?Infinity)/

/** Python writes NaN and the infinities as bare words, which JSON forbids. They are read as strings. */
export function parsePythonJson(text: string, place: string): unknown {
  const missing = describeMissingContent(text)
  if (missing) throw invalidAt(place, missing)
  if (!MAY_HOLD_BARE_WORD.test(text)) return parseJsonDocument(text, place)
  const quoted = replaceOutsideStrings(text, /NaN|-?Infinity/, (word) => `"${word}"`)
  return parseJsonDocument(quoted, place)
}
