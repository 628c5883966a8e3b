import { z } from 'zod'
import { formatCount } from '@/lib/values/format'
import { TrialbookError } from './errors'
import { MAX_LABEL_LENGTH } from './team/rules'

export function typedText(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength, `Use at most ${formatCount(maxLength)} characters.`)
}

/** One line, however it was pasted. */
export const labelSchema = z
  .string()
  .transform((text) => text.toWellFormed().replace(/[\s\p{Cc}]+/gu, ' '))
  .pipe(typedText(MAX_LABEL_LENGTH))

export const typedNameSchema = labelSchema.pipe(z.string().min(1, 'Give a name.'))

export function fieldError(field: string, message: string): TrialbookError {
  return new TrialbookError('invalid_input', message, { fields: { [field]: message } })
}

/** Refuses with the first message for each field at fault, keyed by its path, such as `rubric.criteria.0.name`. */
export function readForm<Values>(form: z.ZodType<Values>, values: unknown): Values {
  const { data, error } = form.safeParse(values)
  if (!error) return data
  const problems = error.issues.map(({ path, message }) => [path.join('.'), message] as const)
  const summary = problems.map(([field, message]) => `${field}: ${message}`).join(' ')
  throw new TrialbookError('invalid_input', summary, { fields: Object.fromEntries(problems.toReversed()) })
}
