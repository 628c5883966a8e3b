import { z } from 'zod'
import { valueAt } from '@/lib/values/field-path'
import { oneLine } from '@/lib/values/format'
import { parseJson, stringifyJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'
import { invalidAt } from '../files/parse'
import { columnKey, type Columns, numberOf, quoteAll, type Row } from './row'

const MAX_SHOWN_LENGTH = 60
const MAX_LISTING_LENGTH = 300
const NUMBER = /^[-+]?(\d+([.,]\d+)?|\.\d+)(e[-+]?\d+)?$/i
/** `1,234` and `1.234` mean 1234 in some countries and 1.234 in others. */
const MAYBE_THOUSANDS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/
/** Removes thousands separators: spaces, or a mark that is followed by a different decimal mark. */
const GROUPED = /^[-+]?\d{1,3}(?:(\s)\d{3}(?:\1\d{3})*(?:[.,]\d+)?|([.,])\d{3}(?:\2\d{3})*(?!\2)[.,]\d+)$/

function withoutGrouping(text: string): string {
  const [, space, mark = space] = GROUPED.exec(text) ?? []
  return mark ? text.replaceAll(mark, '') : text
}

function isAmbiguousNumber(text: string, { decimalComma = false }: Pick<Row, 'decimalComma'>): boolean {
  return MAYBE_THOUSANDS.test(text) && (decimalComma || text.includes(','))
}

function asJson(text: string): unknown[] {
  try {
    return nestsDeeperThan(text, MAX_NESTING.file) ? [] : [parseJson(text)]
  } catch {
    return []
  }
}

/** What a value may stand for, the plainest first. A table holds only text, so its column's type decides. */
export function* readingsOf(value: unknown, row: Pick<Row, 'decimalComma'> = {}): Generator<unknown> {
  yield value
  if (value === undefined || value === null) return yield* [undefined, null]
  if (typeof value !== 'string') return
  const digits = withoutGrouping(value)
  if (NUMBER.test(digits) && !isAmbiguousNumber(value, row)) {
    const number = Number(digits.replace(',', '.'))
    if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) yield number
  }
  if (/^(true|yes|false|no)$/i.test(value)) yield /^[ty]/i.test(value)
  if (/^[[{]/.test(value)) return yield* asJson(value)
  yield value.split(/[,;|\n]/).flatMap((item) => item.trim() || [])
}

function describeMisfit(name: string, value: unknown, errors: z.ZodError[], row: Row): string {
  const issues = errors.flatMap((error) => error.issues)
  // The reading that had the right type says most about what is wrong.
  const issue = issues.find(({ code, path }) => code !== 'invalid_type' || path.length > 0) ?? issues[0]
  const shown = oneLine(stringifyJson(value), MAX_SHOWN_LENGTH)
  if (
    issue?.code === 'invalid_type' &&
    issue.expected === 'number' &&
    isAmbiguousNumber(String(value), row)
  ) {
    return `"${name}" is ${shown}, which can be read two ways. Write thousands with no separator, and a fraction with one more 0.`
  }
  const within = issue?.path.length ? `${z.core.toDotPath(issue.path)}: ` : ''
  return `"${name}" is ${shown} (${within}${issue?.message}).`
}

/** Within data too, text is read as a number where the type asks for one. Undefined where it asks for none. */
function withNumbersRead(value: unknown, { issues }: z.ZodError): unknown {
  const paths = issues.flatMap((issue) =>
    issue.code === 'invalid_type' && issue.expected === 'number' ? [issue.path] : [],
  )
  if (typeof value !== 'object' || paths.length === 0) return undefined
  const copy = structuredClone(value)
  for (const path of paths) {
    const holder = path.slice(0, -1).reduce((outer: unknown, key) => valueAt(outer, String(key)), copy)
    const key = String(path.at(-1))
    const number = [...readingsOf(valueAt(holder, key))].find((reading) => typeof reading === 'number')
    if (number !== undefined) Reflect.set(holder as object, key, number)
  }
  return copy
}

function readCell(name: string, schema: z.ZodType, row: Row, file: string): unknown {
  const refusal = (cause: string): Error => invalidAt(`${file}, line ${numberOf(row.line)}`, cause)
  const key = columnKey(name)
  const cells = row.cells.filter(([column]) => columnKey(column) === key)
  if (cells.length > 1) throw refusal(`the column "${name}" is there twice.`)
  const value = cells[0]?.[1]
  const errors: z.ZodError[] = []
  for (const reading of readingsOf(value, row)) {
    const { success, data, error } = schema.safeParse(reading)
    if (success) return data
    const mended = reading === value && withNumbersRead(value, error)
    const second = mended ? schema.safeParse(mended) : null
    if (second?.success) return second.data
    errors.push(second?.error ?? error)
  }
  if (cells.length > 0 && value === undefined && schema instanceof z.ZodArray && schema.safeParse([]).success)
    return []
  if (cells.length === 0) {
    const found = oneLine(quoteAll(row.cells.map(([column]) => column)), MAX_LISTING_LENGTH) || 'nothing'
    throw refusal(`there is no "${name}". This Task has ${found}.`)
  }
  throw refusal((value ?? null) === null ? `"${name}" is empty.` : describeMisfit(name, value, errors, row))
}

/** A row's values under the names that were asked for, each of its column's type. */
export function readCells(row: Row, columns: Columns, file: string): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(columns).map(([name, schema]) => [name, readCell(name, schema, row, file)]),
  )
}
