import { z } from 'zod'
import { labelSchema, typedNameSchema } from '../form'
import { ROLES } from './access'
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from './rules'

const emailSchema = z.string().trim().toLowerCase().pipe(z.email('Give an email address.').max(254))

const newPasswordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(MAX_PASSWORD_LENGTH, `Use at most ${MAX_PASSWORD_LENGTH} characters.`)

export const namingForm = z.object({ name: typedNameSchema })
export const roleForm = z.object({ role: z.enum(ROLES) })
export const invitationForm = roleForm.extend({ note: labelSchema })
export const signInForm = z.object({ email: emailSchema, password: z.string() })
export const newAccountForm = z.object({
  name: typedNameSchema,
  email: emailSchema,
  password: newPasswordSchema,
})
export const passwordChangeForm = z.object({ current: z.string(), password: newPasswordSchema })
export const passwordResetForm = z.object({ code: z.string(), password: newPasswordSchema })
