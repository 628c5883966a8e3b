import { CsvError, parse } from 'csv-parse/sync'
import { oneLine } from '@/lib/domain/format'
import { invalidAt } from '../files/parse'
import { columnKey, type Columns, quoteAll, requiredColumns, type Row } from './row'

const SEPARATORS = [',', ';', '\t', '|']
const MAX_LINES_ABOVE_HEADER = 50
const MAX_HEADER_LINES = 20
const MAX_LISTING_LENGTH = 300
const UNCLOSED_QUOTE = 'a quote is not closed. Within a quoted cell, write each " twice.'

interface Header {
  /** Its last, since a name may hold a line break. */
  line: number
  separator: string
  names: string[]
}

function splitRows(text: string, separator: string, onRow: (cells: string[], raw: string) => void): void {
  parse(text, {
    delimiter: separator,
    record_delimiter: '\n',
    trim: true,
    raw: true,
    relax_quotes: true,
    relax_column_count: true,
    on_record(entry: unknown) {
      const { record, raw } = entry as { record: string[]; raw: string }
      onRow(record, raw)
      return null
    },
  })
}

function countLines(cells: string[]): number {
  return cells.join('').split('\n').length
}

/** Of the row that starts at the first of the lines. It goes on to the next only within an open quote. */
function cellsOfRow(lines: string[], separator: string): string[] {
  const [first = ''] = lines
  const hasOpenQuote = first.split('"').length % 2 === 0
  let found: string[] | undefined
  try {
    splitRows(hasOpenQuote ? lines.join('\n') : first, separator, (cells) => (found ??= cells))
  } catch {
    // A title may hold any text.
  }
  return found ?? []
}

/** The line and separator that give most of the wanted columns. Whatever stands above is a title. */
function findHeader(text: string, columns: Columns, file: string): Header {
  const wanted = Object.keys(columns).map(columnKey)
  const [header] = text
    .split('\n', MAX_LINES_ABOVE_HEADER + 1)
    .flatMap((_line, index, lines) =>
      SEPARATORS.map((separator) => {
        const cells = cellsOfRow(lines.slice(index, index + MAX_HEADER_LINES), separator)
        const names = cells.map((cell) => cell.trim())
        const keys = names.map(columnKey)
        const matches = wanted.filter((key) => keys.includes(key)).length
        // Where no line has any wanted column, the first that splits is the likeliest header.
        return {
          line: index + countLines(cells),
          separator,
          names,
          rank: matches * 2 + Number(keys.filter(Boolean).length > 1),
        }
      }),
    )
    .sort((a, b) => b.rank - a.rank)
  if (!header) throw invalidAt(file, 'it has no header.')
  const keys = header.names.map(columnKey)
  const missing = requiredColumns(columns).filter((name) => !keys.includes(columnKey(name)))
  if (missing.length === 0) return header
  const found = oneLine(quoteAll(header.names.filter(Boolean)), MAX_LISTING_LENGTH) || 'nothing'
  throw invalidAt(
    `${file}, line ${header.line}`,
    `there is no column ${quoteAll(missing)}. The header has ${found}.`,
  )
}

/** A stray quote inside a cell is text, but one that swallows the next line is a mistake. */
function swallowsLines(cells: string[], raw: string): boolean {
  return cells.some((cell) => cell.includes('\n') && !raw.includes(`"${cell.replaceAll('"', '""')}"`))
}

/** Hands over the rows of CSV or TSV text whose lines end in `\n`, without the empty ones. */
export function readTable(text: string, columns: Columns, file: string, onRow: (row: Row) => void): void {
  const { separator, names, line: headerLine } = findHeader(text, columns, file)
  const width = names.findLastIndex(Boolean) + 1
  let nextLine = headerLine + 1

  function addRow(cells: string[], raw: string): void {
    const line = nextLine
    const place = `${file}, line ${line}`
    nextLine += countLines(cells)
    if (swallowsLines(cells, raw)) throw invalidAt(place, UNCLOSED_QUOTE)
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
    splitRows(text.slice(text.split('\n', headerLine).join('\n').length + 1), separator, addRow)
  } catch (error) {
    throw error instanceof CsvError ? invalidAt(`${file}, line ${nextLine}`, UNCLOSED_QUOTE) : error
  }
}
