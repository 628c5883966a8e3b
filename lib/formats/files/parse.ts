import { parse } from 'lossless-json'
import { z } from 'zod'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { formatCount } from '@/lib/values/format'
import { parseJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'

/** Where a value came from. It is only worked out for a message, so it may be costly. */
type Place = () => string

/** The limit on what is held in memory whole, close to the longest string that Node allows. */
export const MAX_TEXT_BYTES = 500_000_000

export function invalidAt(place: string, cause: string): TrialbookError {
  return new TrialbookError('invalid_input', `${place}: ${cause}`)
}

export function formatSizeLimit(bytes: number): string {
  return bytes >= 1e9 ? `${bytes / 1e9} GB` : `${bytes / 1e6} MB`
}

export function checkSize(bytes: number, of: 'file' | 'line', place: Place): void {
  if (bytes <= MAX_TEXT_BYTES) return
  throw invalidAt(place(), `it is over the limit of ${formatSizeLimit(MAX_TEXT_BYTES)} for one ${of}.`)
}

function checkNesting(text: string, place: Place, levels: number): void {
  if (!nestsDeeperThan(text, levels)) return
  throw invalidAt(place(), `its JSON is nested past the limit of ${formatCount(levels)} levels.`)
}

export function parseJsonAt(text: string, place: Place, levels = MAX_NESTING.file): unknown {
  checkNesting(text, place, levels)
  try {
    return parseJson(text)
  } catch (error) {
    throw invalidAt(place(), `it is not valid JSON (${messageOf(error)}).`)
  }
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

export function parseJsonDocument(text: string, file: string, levels = MAX_NESTING.file): unknown {
  checkNesting(text, () => file, levels)
  try {
    return parseJson(text)
  } catch {
    throw describeFault(text, file)
  }
}

/** Works on the start of a file. A quote within a JSON string is escaped, so only a real key matches. */
export function hasJsonKey(text: string, key: string): boolean {
  return new RegExp(`[{,]\\s*"${key}"\\s*:`).test(text)
}

/** Compiling a schema costs about as much as this many checks, and makes each later one several times quicker. */
const USES_BEFORE_COMPILING = 100
const usedSchemas = new WeakMap<z.ZodType, { uses: number; quickest: z.ZodType }>()

function quickestFormOf<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  const used = usedSchemas.get(schema) ?? { uses: 0, quickest: schema }
  if (++used.uses === 1) usedSchemas.set(schema, used)
  if (used.uses === USES_BEFORE_COMPILING) used.quickest = z.compile(schema)
  return used.quickest as z.ZodType<Value>
}

export function checkShape<Value>(schema: z.ZodType<Value>, value: unknown, place: Place): Value {
  const checked = quickestFormOf(schema).safeParse(value)
  if (checked.success) return checked.data
  const [issue] = checked.error.issues
  const field = issue?.path.length ? `${issue.path.join('.')}: ` : ''
  throw invalidAt(place(), `${field}${issue?.message}.`)
}
