import { z } from 'zod'

// An absent or invalid field counts as not reported, so that a paid reply is not lost over it.
export const optionalText = z.string().nullish().catch(null)

export function optionalFields<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>> | null | undefined> {
  return z.object(shape).nullish().catch(null)
}

export function optionalValue<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined)
}
