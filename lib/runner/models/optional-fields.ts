import { z } from 'zod'

// A field that is absent or makes no sense is unreported, which is no reason to lose a reply that was paid for.
export const optionalText = z.string().nullish().catch(null)

export function optionalFields<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>> | null | undefined> {
  return z.object(shape).nullish().catch(null)
}
