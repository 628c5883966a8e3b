import { z } from 'zod'

/** A field that producers leave out or get wrong. Either way it is unknown. */
export function orNull<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return schema.nullable().default(null).catch(null)
}

export const text = orNull(z.string())
export const keyword = z.string().trim().toLowerCase()
export const count = orNull(z.int().nonnegative())
export const amount = orNull(z.number().nonnegative())

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?$/

/** A time without a zone is read as UTC, which keeps durations right on any machine. */
export const time = text.transform((value) => {
  const [, day, clock, zone = 'Z'] = ISO_TIME.exec(value ?? '') ?? []
  const instant = day === undefined ? NaN : Date.parse(`${day}T${clock}${zone}`)
  return Number.isNaN(instant) ? null : new Date(instant).toISOString()
})
