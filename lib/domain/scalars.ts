import { z } from 'zod'

/** Ids become folder names, so they hold nothing that a path could act on. */
export const idSchema = z.string().regex(/^[a-z]{3}_[0-9a-f]{24}$/)
export const digestSchema = z.string().regex(/^sha256:[0-9a-f]{64}$/)
export const timestampSchema = z.iso.datetime({ offset: true })
export const countSchema = z.int().nonnegative()
export const MAX_NAME_LENGTH = 500
export const nameSchema = z.string().min(1).max(MAX_NAME_LENGTH)

/** PostgreSQL takes neither NUL nor a lone surrogate, so a name comes back from a column with them replaced. */
export function asStoredText(text: string): string {
  return text.replaceAll('\0', '\uFFFD').toWellFormed()
}
