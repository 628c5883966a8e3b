import { isPlainObject } from '@/lib/values/json'
import { readNumber } from '@/lib/values/lenient'

type Row = Record<string, unknown>

const NUMBERS = [
  ...['sequence', 'parent', 'turn', 'duration_ms', 'reward', 'messages_offset', 'message_count'],
  ...['estimated_cost_usd', 'http_status'],
]
const USAGE = ['input_tokens', 'output_tokens', 'cached_input_tokens', 'reasoning_tokens', 'cost_usd']
const MAY_BE_UNKNOWN = ['turn', 'duration_ms', 'reward', 'started_at', 'ended_at', 'terminated', 'truncated']

function withNumbers(row: Row, names: readonly string[]): Row {
  const spelt = names.filter((name) => typeof row[name] === 'string')
  return { ...row, ...Object.fromEntries(spelt.map((name) => [name, readNumber(row[name]) ?? row[name]])) }
}

/** Reads the figures that were written as text. */
export function withFigures(row: Row): Row {
  const { usage } = row
  return { ...withNumbers(row, NUMBERS), ...(isPlainObject(usage) && { usage: withNumbers(usage, USAGE) }) }
}

function lostFields(row: unknown, record: unknown, names: readonly string[]): string[] {
  if (!isPlainObject(row) || !isPlainObject(record)) return []
  return names.filter((name) => record[name] === null && (row[name] ?? null) !== null)
}

/** The fields that the row gives and that are unknown in its record. */
export function unreadFields(row: Row, record: Row): string[] {
  const isUnpriced = isPlainObject(row.usage) && row.usage.cost_usd === 0
  const expected = USAGE.filter((name) => name !== 'cost_usd' || !isUnpriced)
  const ofUsage = lostFields(row.usage, record.usage, expected).map((name) => `usage.${name}`)
  return [...lostFields(row, record, MAY_BE_UNKNOWN), ...ofUsage]
}
