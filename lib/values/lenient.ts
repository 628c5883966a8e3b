import { z } from 'zod'
import { isPlausibleTime, MAX_REPORTED } from './scalars'

/** A field that producers leave out or get wrong. Either way it is unknown. */
export function orNull<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return schema.nullable().default(null).catch(null)
}

/** The same for an optional setting, which is then not set. */
export function orUnset<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined)
}

export const text = orNull(z.string())
export const keyword = z.string().trim().toLowerCase()
export const count = orNull(z.int().nonnegative().max(MAX_REPORTED))
export const amount = orNull(z.number().nonnegative().max(MAX_REPORTED))
/** What a model's work cost. Producers write 0 for a model whose price they do not know. */
export const cost = amount.transform((value) => value || null)

const daySchema = z.iso.date()
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?$/

/** A time without a zone is read as UTC, which keeps durations right on any machine. */
export const time = text.transform((value) => {
  if (value === null) return null
  const [, day, clock, zone = 'Z'] = ISO_TIME.exec(value) ?? []
  // `Date.parse` would take 30 February for a day in March.
  const instant = daySchema.safeParse(day).success ? Date.parse(`${day}T${clock}${zone}`) : NaN
  return isPlausibleTime(instant) ? new Date(instant).toISOString() : null
})
