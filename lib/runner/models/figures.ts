import { z } from 'zod'
import { MAX_REPORTED } from '@/lib/domain/values/scalars'

// A figure that is absent or makes no sense is unreported, which is no reason to lose a reply that was paid for.
export const figure = z.number().nonnegative().max(MAX_REPORTED).nullable().default(null).catch(null)
export const count = figure.transform((value) => (value === null ? null : Math.trunc(value)))
export const optionalText = z.string().nullish().catch(null)

export function optionalFigures<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>> | null | undefined> {
  return z.object(shape).nullish().catch(null)
}
