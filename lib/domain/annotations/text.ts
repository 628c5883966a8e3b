// Pages use these, so they stand apart from `annotation.ts`, whose hash a browser would need a large library for.
import { z } from 'zod'
import { asStoredText } from '@/lib/values/scalars'

export const MAX_LABEL_LENGTH = 100
export const MAX_NOTE_LENGTH = 20_000

/** What pasted text brings along unseen. The joiners, which emoji and some scripts need, are not among them. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]/g

/** A label is one line, and names that differ only in spacing are one name. */
export function tidyLabel(name: string): string {
  return name
    .replace(INVISIBLE, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize('NFC')
}

/** The known name that a typed one means, whatever its letter case, or else the typed one. */
export function spellAsKnown(typed: string, known: readonly string[]): string {
  const name = tidyLabel(typed)
  if (known.includes(name)) return name
  return known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name
}

export const labelNameSchema = z
  .string()
  .overwrite((name) => tidyLabel(asStoredText(name)))
  .min(1, 'A label needs a name.')
  .max(MAX_LABEL_LENGTH, `A label has at most ${MAX_LABEL_LENGTH} characters. Write more in a note.`)

export const noteTextSchema = z
  .string()
  .trim()
  .min(1, 'A note needs some text.')
  .max(MAX_NOTE_LENGTH, `A note has at most ${MAX_NOTE_LENGTH} characters.`)
