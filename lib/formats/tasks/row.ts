import type { z } from 'zod'

/** The columns to read, each with the type of its values. One that accepts `undefined` may be absent. */
export type Columns = Record<string, z.ZodType>

/** A function where it is costly to work out, which only a message needs. */
export type Line = number | (() => number)

export function numberOf(line: Line): number {
  return typeof line === 'number' ? line : line()
}

/** A row of a table, or an item of a list, with its values as the file holds them. */
export interface Row {
  cells: [column: string, value: unknown][]
  line: Line
  /** It was saved where a comma may be the decimal mark, and a point may group thousands. */
  decimalComma?: boolean
}

/** `Ticket ID`, `ticket_id` and `ticketId` are one column. */
export function columnKey(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, '')
}

export function requiredColumns(columns: Columns): string[] {
  return Object.keys(columns).filter((name) => !columns[name]?.safeParse(undefined).success)
}

export function quoteAll(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ')
}
