import type { z } from 'zod'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { parseJson } from '@/lib/domain/json'

/** Where a value came from. It is only worked out for a message, so it may be costly. */
export type Place = () => string

export function invalidAt(place: string, cause: string): TrialbookError {
  return new TrialbookError('invalid_input', `${place}: ${cause}`)
}

export function parseJsonAt(text: string, place: Place): unknown {
  try {
    return parseJson(text)
  } catch (error) {
    throw invalidAt(place(), `it is not valid JSON (${messageOf(error)}).`)
  }
}

export function checkShape<Value>(schema: z.ZodType<Value>, value: unknown, place: Place): Value {
  const checked = schema.safeParse(value)
  if (checked.success) return checked.data
  const [issue] = checked.error.issues
  const field = issue?.path.length ? `${issue.path.join('.')}: ` : ''
  throw invalidAt(place(), `${field}${issue?.message}.`)
}
