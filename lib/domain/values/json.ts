import { isInteger, parse, stringify } from 'lossless-json'

const MAY_HOLD_LONG_INTEGER = /[:,[]\s*-?\d{16}/

function parseNumber(digits: string): number | bigint {
  const value = Number(digits)
  return isInteger(digits) && !Number.isSafeInteger(value) ? BigInt(digits) : value
}

/** Like `JSON.parse`, but an integer too long for a double becomes a bigint and keeps its digits. */
export function parseJson(text: string): unknown {
  if (!MAY_HOLD_LONG_INTEGER.test(text)) return JSON.parse(text)
  return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue })
}

/** Like `JSON.stringify`, but a bigint is written as a JSON number. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent) ?? 'null'
  } catch (error) {
    // The native writer is several times faster, and refuses only bigints and cycles.
    if (!String(error).includes('BigInt')) throw error
    return stringify(value, null, indent) ?? 'null'
  }
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A string as it is, nothing as an empty string, and any other value as JSON. */
export function toText(value: unknown, indent?: number): string {
  if (value === null || value === undefined) return ''
  return typeof value === 'string' ? value : stringifyJson(value, indent)
}
