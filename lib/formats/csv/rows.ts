import { stringify } from 'csv-stringify/sync'

export type Cell = string | number | boolean | null

/** Without it, Excel reads the file in the system's old encoding. */
export const BYTE_ORDER_MARK = '\uFEFF'

const MAX_CELL_LENGTH = 32_000
const STARTS_FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/

/** Excel spills a cell of more than 32,767 characters into the rows below. */
function truncateCell(text: string): string {
  return text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH)}… [cut]` : text
}

function escapeFormula(text: string): string {
  return STARTS_FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text
}

/** Null is an empty cell, and text that a spreadsheet would run gets a leading apostrophe. */
export function toCsvRows(rows: Cell[][]): string {
  return stringify(rows, {
    record_delimiter: 'windows',
    // Where Excel splits at semicolons or tabs, bare text could start a new cell with a formula.
    quoted_match: /[\r\n;\t]/,
    cast: { string: (text) => escapeFormula(truncateCell(text)), boolean: String },
  })
}
