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

type UnreadListener = (kind: 'number' | 'time', text: string) => void

let unreadListener: UnreadListener | null = null

/** Tells `listener` of each number and time that `read` takes for unknown, because of how it is written. */
export function noticingUnread<Value>(listener: UnreadListener, read: () => Value): Value {
  const outer = unreadListener
  unreadListener = listener
  try {
    return read()
  } finally {
    unreadListener = outer
  }
}

/** A text without a digit, such as "n/a", only says that there is no value. */
function unread(kind: 'number' | 'time', text: string): null {
  if (/\d/.test(text)) unreadListener?.(kind, text)
  return null
}

export const PLAIN_NUMBER = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i

/** "1,234" stays unknown, since its comma has two meanings. */
export function readNumber(value: unknown): unknown {
  if (typeof value !== 'string') return value
  return PLAIN_NUMBER.test(value) ? Number(value) : unread('number', value)
}

/** A number, also where it is written as text. */
export function numberOrNull(schema: z.ZodType<number> = z.number()): z.ZodType<number | null> {
  const lenient = orNull(schema)
  return schema
    .nullable()
    .default(null)
    .catch(({ value }) => lenient.parse(readNumber(value)))
}

export const text = orNull(z.string())
export const keyword = z.string().trim().toLowerCase()
export const count = numberOrNull(z.int().nonnegative().max(MAX_REPORTED))
export const amount = numberOrNull(z.number().nonnegative().max(MAX_REPORTED))
/** What a model's work cost. Producers write 0 for a model whose price they do not know. */
export const cost = amount.transform((value) => value || null)

const daySchema = z.iso.date()
/** ISO 8601, and how databases and logs depart from it while the year still comes first. */
const YEAR_FIRST =
  /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?)?$/i
/** Seconds or milliseconds since 1970. From 2001 on, the number of digits tells which. */
const SINCE_1970 = /^\d{10}(\d{3})?(\.\d+)?$/

function instantOf(text: string): number {
  const sinceEpoch = SINCE_1970.exec(text)
  if (sinceEpoch) return Math.round(Number(text) * (sinceEpoch[1] ? 1 : 1000))
  const [, year, month, date, clock = '', hours = '+00', minutes = '00'] = YEAR_FIRST.exec(text) ?? []
  const day = `${year}-${month}-${date}`
  // `Date.parse` would take 30 February for a day in March.
  if (!daySchema.safeParse(day).success) return NaN
  return Date.parse(`${day}T${clock.replace(',', '.')}${hours}:${minutes}`)
}

/** A time without a zone is read as UTC, which keeps durations right on any machine. */
export const time = orNull(z.union([z.string(), z.number().positive()])).transform((value) => {
  if (value === null) return null
  const text = String(value).trim()
  const instant = instantOf(text)
  if (Number.isNaN(instant)) return unread('time', text)
  return isPlausibleTime(instant) ? new Date(instant).toISOString() : null
})
