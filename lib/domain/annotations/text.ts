// Pages use these, so they stand apart from `annotation.ts`, whose hash a browser would need a large library for.
import { z } from 'zod'
import { asStoredText } from '@/lib/values/scalars'

export const MAX_LABEL_LENGTH = 100
export const MAX_NOTE_LENGTH = 20_000

/** A label is one line, and names that differ only in spacing are one name. */
export function tidyLabel(name: string): string {
  return name.trim().replace(/\s+/g, ' ').normalize('NFC')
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
