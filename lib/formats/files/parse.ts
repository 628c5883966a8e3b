import { parse } from 'lossless-json'
import type { z } from 'zod'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { parseJson } from '@/lib/domain/json'

/** Where a value came from. It is only worked out for a message, so it may be costly. */
export type Place = () => string

const MAX_JSON_DEPTH = 200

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

export function isNestedTooDeep(value: unknown, allowed = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false
  return allowed === 0 || Object.values(value).some((inner) => isNestedTooDeep(inner, allowed - 1))
}

/** Asks a second parser, because the built-in one does not always say where. */
function describeFault(text: string, file: string): TrialbookError {
  let message = ''
  try {
    parse(text, null, { onDuplicateKey: () => undefined })
  } catch (error) {
    message = messageOf(error)
  }
  const [, cause, position] = /^(.*) at position (\d+)$/s.exec(message) ?? []
  if (position === undefined) return invalidAt(file, 'it is not valid JSON.')
  const line = text.slice(0, Number(position)).split('\n').length
  const isCutOff = Number(position) >= text.trimEnd().length
  return invalidAt(`${file}, line ${line}`, `it is not valid JSON (${isCutOff ? 'it is cut off' : cause}).`)
}

export function parseJsonDocument(text: string, file: string): unknown {
  let value: unknown
  try {
    value = parseJson(text)
  } catch {
    throw describeFault(text, file)
  }
  if (!isNestedTooDeep(value)) return value
  throw invalidAt(file, `its JSON is nested past the limit of ${MAX_JSON_DEPTH} levels.`)
}

/** Works on the start of a file. A quote within a JSON string is escaped, so only a real key matches. */
export function hasJsonKey(text: string, key: string): boolean {
  return new RegExp(`[{,]\\s*"${key}"\\s*:`).test(text)
}

export function checkShape<Value>(schema: z.ZodType<Value>, value: unknown, place: Place): Value {
  const checked = schema.safeParse(value)
  if (checked.success) return checked.data
  const [issue] = checked.error.issues
  const field = issue?.path.length ? `${issue.path.join('.')}: ` : ''
  throw invalidAt(place(), `${field}${issue?.message}.`)
}
