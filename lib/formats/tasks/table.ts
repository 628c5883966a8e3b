import { CsvError, parse } from 'csv-parse/sync'
import { oneLine } from '@/lib/values/format'
import { invalidAt } from '../files/parse'
import { columnKey, type Columns, quoteAll, requiredColumns, type Row } from './row'

const SEPARATORS = [',', ';', '\t', '|']
const MAX_LINES_ABOVE_HEADER = 50
const MAX_HEADER_LINES = 20
const MAX_LISTING_LENGTH = 300
const CSV_OPTIONS = { record_delimiter: '\n', trim: true, relax_quotes: true, relax_column_count: true }
const UNCLOSED_QUOTE = 'a quote is not closed. Within a quoted cell, write each " twice.'
const SWALLOWED_ROWS =
  'a quote opens a cell that takes in the next lines, although each looks like a Task. If they are Tasks, put ' +
  'quotes around each cell that has a " and write that twice. If they are one cell, save the file as JSON Lines.'

interface Header {
  /** The last of its lines, since a name may hold a line break. */
  line: number
  separator: string
  names: string[]
}

function countLines(cells: string[]): number {
  return cells.join('').split('\n').length
}

function firstRowOf(lines: string[], separator: string): string[] {
  try {
    return parse(lines.join('\n'), { ...CSV_OPTIONS, delimiter: separator, to: 1 })[0] ?? []
  } catch {
    // A title may hold any text.
    return []
  }
}

/**
 * The header is the first row that has the most of the wanted columns, and whatever stands above it is a title.
 * csv-parse's `delimiter_auto` cannot stand in: it counts characters in the cells too, and throws on any beyond ASCII.
 */
function findHeader(text: string, columns: Columns, file: string): Header {
  const wanted = Object.keys(columns).map(columnKey)
  const countWanted = ({ names }: Header): number =>
    wanted.filter((key) => names.some((name) => columnKey(name) === key)).length
  const hasSeveralNames = ({ names }: Header): number => Number(names.filter(columnKey).length > 1)
  const [header] = text
    .split('\n', MAX_LINES_ABOVE_HEADER + 1)
    .flatMap((_line, index, lines) =>
      SEPARATORS.map((separator) => {
        const cells = firstRowOf(lines.slice(index, index + MAX_HEADER_LINES), separator)
        return { line: index + countLines(cells), separator, names: cells.map((cell) => cell.trim()) }
      }),
    )
    .sort((a, b) => countWanted(b) - countWanted(a) || hasSeveralNames(b) - hasSeveralNames(a))
  if (!header) throw invalidAt(file, 'it has no header.')
  const keys = header.names.map(columnKey)
  const missing = requiredColumns(columns).filter((name) => !keys.includes(columnKey(name)))
  if (missing.length === 0) return header
  const found = oneLine(quoteAll(header.names.filter(Boolean)), MAX_LISTING_LENGTH) || 'nothing'
  throw invalidAt(
    `${file}, line ${header.line}`,
    `there is no column ${quoteAll(missing)}. The header has ${found}. Rename a column, or tell readTasks yours, as in { input: 'question' }.`,
  )
}

/** A stray quote inside a cell is text, but one that swallows the next line is a mistake. */
function swallowsLines(cells: string[], raw: string): boolean {
  return cells.some((cell) => cell.includes('\n') && !raw.includes(`"${cell.replaceAll('"', '""')}"`))
}

/**
 * A quote that starts one row's text and another that ends a later row's make a well-formed cell of all between.
 * Prose holds no tabs, and has a space after each comma, which tells such a cell from one that is meant.
 */
function swallowsRows(cells: string[], raw: string, separator: string, width: number): boolean {
  if (!cells.some((cell) => cell.includes('\n') && cell.includes(separator))) return false
  const lines = raw.split('\n').filter((line) => line.trim())
  if (separator === '\t') return lines.every((line) => /^[^\t]+\t/.test(line))
  return width > 2 && lines.every((line) => line.split(new RegExp(`[${separator}](?! )`)).length === width)
}

/** Many programs write TSV with no quoting at all. Each line is then a whole row, with quotes that no CSV writer would leave. */
function isUnquotedTsv(body: string, width: number): boolean {
  if (!body.includes('"')) return false
  const rows = body.split('\n').flatMap((line) => (line.trim() ? [line.split('\t')] : []))
  const isWholeRow = (cells: string[]): boolean => cells.length >= width && cells.slice(width).join('') === ''
  const opensStrayQuote = (cell: string): boolean =>
    cell.startsWith('"') && !/^"[^"]*"$/.test(`"${cell.slice(1).replaceAll('""', '')}`)
  if (!rows.every(isWholeRow) || !rows.some((cells) => cells.some(opensStrayQuote))) return false
  try {
    parse(body, { ...CSV_OPTIONS, delimiter: '\t', relax_quotes: false, on_record: () => null })
    return false
  } catch {
    return true
  }
}

/** Hands over the rows of CSV or TSV text whose lines end in `\n`, without the empty ones. */
export function readTable(text: string, columns: Columns, file: string, onRow: (row: Row) => void): void {
  const { separator, names, line: headerLine } = findHeader(text, columns, file)
  const width = names.findLastIndex(Boolean) + 1
  let nextLine = headerLine + 1

  function addRow(entry: unknown): undefined {
    const { record: cells, raw } = entry as { record: string[]; raw: string }
    const line = nextLine
    const place = `${file}, line ${line}`
    nextLine += countLines(cells)
    if (swallowsLines(cells, raw)) throw invalidAt(place, UNCLOSED_QUOTE)
    if (swallowsRows(cells, raw, separator, width)) throw invalidAt(place, SWALLOWED_ROWS)
    const values = cells.map((cell) => cell.trim())
    const filled = values.findLastIndex(Boolean) + 1
    if (filled === 0) return
    if (filled > width) {
      const fix = `Put quotes around a cell that holds ${JSON.stringify(separator)}.`
      throw invalidAt(place, `it has ${filled} cells, but the header has ${width}. ${fix}`)
    }
    onRow({
      cells: names.map((name, index) => [name, values[index] || undefined]),
      line,
      decimalComma: separator === ';',
    })
  }

  try {
    const body = text.slice(text.split('\n', headerLine).join('\n').length + 1)
    const quote = separator === '\t' && isUnquotedTsv(body, width) ? false : '"'
    parse(body, { ...CSV_OPTIONS, delimiter: separator, quote, raw: true, on_record: addRow })
  } catch (error) {
    throw error instanceof CsvError ? invalidAt(`${file}, line ${nextLine}`, UNCLOSED_QUOTE) : error
  }
}
