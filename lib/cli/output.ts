import { stripVTControlCharacters } from 'node:util'
import Table from 'cli-table3'
import { stringifyInPieces, stringifyJson } from '@/lib/values/json'

export interface OutputOptions {
  json?: boolean
}

/** Agents and Tasks write text that ends up here, and it must not drive the terminal. */
function withoutControlCodes(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '\uFFFD')
}

/** A command's result, and the only thing that it writes to standard output. */
export function printResult<Result>(
  result: Result,
  { json }: OutputOptions,
  toText: (result: Result) => string,
): void {
  process.stdout.write(`${json ? stringifyJson(result, 2) : withoutControlCodes(toText(result))}\n`)
}

/** For a result with a long list, such as a Job's Trials, whose whole text would take more memory than the run. */
export async function printLongJson(result: object): Promise<void> {
  for (const piece of stringifyInPieces(result))
    await new Promise((resolve) => process.stdout.write(piece, resolve))
  process.stdout.write('\n')
}

/** Progress, warnings and errors. */
export function printNote(text: string): void {
  process.stderr.write(`${withoutControlCodes(text)}\n`)
}

const BORDER_PARTS = ['top', 'bottom', 'left', 'right', 'mid', 'mid-mid', 'left-mid', 'right-mid'] as const
const CORNER_PARTS = [
  'top-left',
  'top-mid',
  'top-right',
  'bottom-left',
  'bottom-mid',
  'bottom-right',
] as const
const NO_BORDERS = Object.fromEntries([...BORDER_PARTS, ...CORNER_PARTS].map((part) => [part, '']))

export function formatTable(head: string[], rows: string[][]): string {
  const table = new Table({
    head,
    chars: { ...NO_BORDERS, middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  })
  for (const row of rows) table.push(row.map(withoutControlCodes))
  return table.toString().replace(/ +$/gm, '')
}
