import { z } from 'zod'

/** Ids become folder names, so they hold nothing that a path could act on. */
export const idSchema = z.string().regex(/^[a-z]{3}_[0-9a-f]{24}$/)
export const digestSchema = z.string().regex(/^sha256:[0-9a-f]{64}$/)

const END_OF_TIME = Date.UTC(3000, 0)

/** PostgreSQL and JavaScript disagree about years far outside these, in which no run took place. */
export function isPlausibleTime(milliseconds: number): boolean {
  return milliseconds >= 0 && milliseconds < END_OF_TIME
}

export const timestampSchema = z.iso
  .datetime({ offset: true, abort: true })
  .refine((text) => isPlausibleTime(Date.parse(text)), 'must be in the years 1970 to 2999')
export const countSchema = z.int().nonnegative()
/** Within a 32-bit column. */
export const ordinalSchema = z.int32().nonnegative()
/** Sums and squares of these stay finite. */
export const figureSchema = z.number().min(-1e100).max(1e100)
/** For the tokens, costs and durations that others report. No real one comes near it, and sums of those below it stay exact. */
export const MAX_REPORTED = 1e12
export const MAX_NAME_LENGTH = 500
export const nameSchema = z.string().min(1).max(MAX_NAME_LENGTH)

/** PostgreSQL takes neither NUL nor a lone surrogate, so a name comes back from a column with them replaced. */
export function asStoredText(text: string): string {
  return text.replaceAll('\0', '\uFFFD').toWellFormed()
}

/** For an Agent or a Verifier, which is found in its Job's plan by the name that a column gives back. */
export const exactNameSchema = nameSchema.refine(
  (name) => asStoredText(name) === name,
  'must hold neither NUL nor half of a surrogate pair',
)
