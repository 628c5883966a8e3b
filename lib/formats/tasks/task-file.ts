import { readFileSync, statSync } from 'node:fs'
import { extname } from 'node:path'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { nameSchema } from '@/lib/values/scalars'
import { invalidAt } from '../files/parse'
import { readCells } from './cells'
import { readJson, readJsonLines, readYaml } from './documents'
import { type Columns, type Line, numberOf, type Row } from './row'
import { readTable } from './table'

const MAX_MEGABYTES = 20
const MAX_TASKS = 100_000

export interface TaskLayout<Task> {
  columns: Columns
  toTask(values: Record<string, unknown>, row: Row): Task
}

/** `file` is how messages name the path. */
export function readTaskBytes(path: string, file: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new TrialbookError('not_found', `There is no Task file at ${file}.`)
  if (stats.size > MAX_MEGABYTES * 1e6) throw invalidAt(file, `it is over the limit of ${MAX_MEGABYTES} MB.`)
  return readFileSync(path)
}

/** Line ends are made alike inside cells too, so that saving on another system changes no Task. */
export function decode(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n')
  } catch {
    throw invalidAt(file, 'it is not UTF-8 text. Save it as UTF-8; in a spreadsheet, as "CSV UTF-8".')
  }
}

/** As a file is copied from a chat. The fence's line is left empty, so that line numbers hold. */
function withoutCodeFence(text: string): string {
  return /^\s*```\w*(\n[^]*\n)```\s*$/.exec(text)?.[1] ?? text
}

/** A row takes several times the memory of its Task, so each is let go before the next. */
function forEachRow(bytes: Uint8Array, columns: Columns, file: string, onRow: (row: Row) => void): void {
  const extension = extname(file).toLowerCase()
  if (!/^\.(csv|tsv|json|jsonl|ndjson|ya?ml)$/.test(extension)) {
    throw invalidAt(file, 'a Task file must be saved as .csv, .tsv, .json, .jsonl or .yaml.')
  }
  const text = withoutCodeFence(decode(bytes, file))
  if (text.trim() === '') return
  if (extension.endsWith('sv')) return readTable(text, columns, file, onRow)
  const isOneDocument = extension === '.json' || /^\s*\[/.test(text)
  const read = extension.endsWith('ml') ? readYaml : isOneDocument ? readJson : readJsonLines
  for (const row of read(text, file)) onRow(row)
}

/** Every Task of the file, or a refusal that names the first line at fault. */
export function parseTaskFile<Task extends { name: string }>(
  bytes: Uint8Array,
  file: string,
  { columns, toTask }: TaskLayout<Task>,
): Task[] {
  const tasks: Task[] = []
  const lines = new Map<string, Line>()
  forEachRow(bytes, columns, file, (row) => {
    if (tasks.length === MAX_TASKS)
      throw invalidAt(file, `it is over the limit of ${MAX_TASKS.toLocaleString('en')} Tasks.`)
    const values = readCells(row, columns, file)
    try {
      const made = toTask(values, row)
      const task = typeof made?.name === 'string' ? { ...made, name: made.name.trim() } : made
      if (!nameSchema.safeParse(task?.name).success) {
        throw new Error(`a Task needs a \`name\`, as text of at most ${nameSchema.maxLength} characters.`)
      }
      const first = lines.get(task.name)
      if (first) {
        const advice = 'Remove one of the rows, or give each a `name` of its own.'
        throw new Error(`the name "${task.name}" is already used on line ${numberOf(first)}. ${advice}`)
      }
      lines.set(task.name, row.line)
      tasks.push(task)
    } catch (error) {
      throw invalidAt(`${file}, line ${numberOf(row.line)}`, messageOf(error))
    }
  })
  if (tasks.length === 0) throw invalidAt(file, 'it holds no Tasks.')
  return tasks
}
