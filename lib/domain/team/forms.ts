import { z } from 'zod'
import { TrialbookError } from '../errors'
import { ROLES } from './access'
import { MAX_LABEL_LENGTH, MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from './rules'

const labelSchema = z
  .string()
  .transform((text) =>
    text
      .toWellFormed()
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
  )
  .pipe(z.string().max(MAX_LABEL_LENGTH, `Use at most ${MAX_LABEL_LENGTH} characters.`))

const nameSchema = labelSchema.pipe(z.string().min(1, 'Give a name.'))

const emailSchema = z.string().trim().toLowerCase().pipe(z.email('Give an email address.').max(254))

const newPasswordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(MAX_PASSWORD_LENGTH, `Use at most ${MAX_PASSWORD_LENGTH} characters.`)

export const namingForm = z.object({ name: nameSchema })
export const roleForm = z.object({ role: z.enum(ROLES) })
export const invitationForm = roleForm.extend({ note: labelSchema })
export const signInForm = z.object({ email: emailSchema, password: z.string() })
export const newAccountForm = z.object({ name: nameSchema, email: emailSchema, password: newPasswordSchema })
export const passwordChangeForm = z.object({ current: z.string(), password: newPasswordSchema })
export const passwordResetForm = z.object({ code: z.string(), password: newPasswordSchema })

export function fieldError(field: string, message: string): TrialbookError {
  return new TrialbookError('invalid_input', message, { fields: { [field]: message } })
}

/** Refuses with a message for each field at fault. */
export function readForm<Values>(form: z.ZodType<Values>, values: unknown): Values {
  const { data, error } = form.safeParse(values)
  if (!error) return data
  const fields = Object.fromEntries(error.issues.map(({ path, message }) => [String(path[0]), message]))
  throw new TrialbookError('invalid_input', Object.values(fields).join(' '), { fields })
}
