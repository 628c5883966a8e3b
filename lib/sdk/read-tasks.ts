import { dirname, relative, resolve } from 'node:path'
import { z } from 'zod'
import type { Task } from '@/lib/contracts/task'
import { TrialbookError } from '@/lib/domain/errors'
import { noteTaskFile } from '@/lib/formats/tasks/files-read'
import { addFiles, readInputFile } from '@/lib/formats/tasks/input-files'
import { columnKey, type Columns, quoteAll, type Row } from '@/lib/formats/tasks/row'
import { parseTaskFile, readTaskBytes, type TaskLayout } from '@/lib/formats/tasks/task-file'
import { fieldsOf, toText } from '@/lib/values/json'
import { callerOf, pathFrom } from './caller'
import {
  layoutOfNamedColumns,
  nameOfTask,
  type NamedColumns,
  namedColumnsSchema,
  TASK_COLUMNS,
} from './named-columns'

/** How the rows of a file become Tasks. */
export interface TaskColumns<Shape extends Record<string, z.ZodType>, Input, Expected> {
  /**
   * The columns to read, each with its type. Letter case, spaces, `_` and `-` in their names do not matter.
   * A cell's text is read as a number, a boolean, a list or JSON where the type asks for one.
   */
  columns: Shape
  task(row: z.output<z.ZodObject<Shape>>): Task<Input, Expected>
}

const PLAIN_COLUMNS = {
  ...TASK_COLUMNS,
  inputFiles: z.array(z.string().min(1)).default([]),
  metadata: z.record(z.string(), z.unknown()).optional(),
}

const PLAIN_KEYS = Object.keys(PLAIN_COLUMNS).map(columnKey)

/** An answer key under another name must not pass for none, or every check would fail at full cost. */
function plainTask({ inputFiles, ...values }: Record<string, unknown>, row: Row): Task {
  const { cells } = row
  const keys = cells.map(([column]) => columnKey(column))
  const unread = cells.find((_cell, index) => keys[index] && !PLAIN_KEYS.includes(keys[index]))
  if (unread && !keys.includes('expected')) {
    throw new Error(
      `there is "${unread[0]}" but no "expected". Rename it, or give readTasks your \`columns\`.`,
    )
  }
  // One question may be asked of many images.
  const files = inputFiles as string[]
  const asked = files.length > 0 ? [...files, toText(values.input)].join(' ') : values.input
  return { ...values, name: nameOfTask(values.name, asked, 'name', row) }
}

/** JSON Lines has no blank cells: a null there is meant, and is how a Task with no input is exported. */
const LINE_LAYOUT: TaskLayout<Task> = {
  columns: { ...PLAIN_COLUMNS, input: z.unknown().optional() },
  toTask(values, row) {
    if (values.input !== undefined) return plainTask(values, row)
    throw new Error(`there is no "input". This Task has ${quoteAll(row.cells.map(([column]) => column))}.`)
  },
}

/** The paths in `input_files` start from the Task file. */
function withInputFiles(
  { columns, toTask }: TaskLayout<Task>,
  path: string,
  caller: string | null,
): TaskLayout<Task> {
  return {
    columns,
    toTask(values, row) {
      const task = toTask(values, row)
      const files = (values.inputFiles as string[]).map((file) =>
        readInputFile(resolve(dirname(path), file), caller),
      )
      return files.length > 0 ? { ...task, input: addFiles(task.input, files) } : task
    },
  }
}

function layoutOf(path: string, caller: string | null, options: unknown): TaskLayout<Task> {
  if (options === undefined) {
    const isLines = /\.(jsonl|ndjson)$/i.test(path)
    return withInputFiles(isLines ? LINE_LAYOUT : { columns: PLAIN_COLUMNS, toTask: plainTask }, path, caller)
  }
  const named = namedColumnsSchema.safeParse(options).data
  if (named) return layoutOfNamedColumns(named)
  const { columns = {}, task } = fieldsOf(options) as Partial<TaskColumns<Columns, unknown, unknown>>
  const schemas = Object.values(columns)
  if (schemas.length > 0 && schemas.every((each) => each instanceof z.ZodType) && task) {
    return { columns, toTask: (values) => task(values) }
  }
  const example = '{ columns: { id: z.string(), … }, task: (row) => ({ name: row.id, … }) }'
  throw new TrialbookError(
    'usage',
    `After the file, readTasks takes { name: 'id', input: 'question', expected: 'answer' }, or ${example}.`,
  )
}

/**
 * Reads Tasks from a CSV, TSV, JSON, JSON Lines or YAML file, whose path starts from the file that calls this.
 * Its columns are `input` and, if you like, `name`, `expected`, `tags` and `metadata`. One more, `input_files`,
 * names images and PDFs: an input that has any is a list of parts, as `withFiles` gives.
 */
export function readTasks(file: `${string}.${'csv' | 'tsv'}`): Task<string, string | null>[]
export function readTasks(file: string | URL): Task[]
/** Reads Tasks from a file whose columns have other names. */
export function readTasks<const Input extends string | readonly string[] = string>(
  file: `${string}.${'csv' | 'tsv'}`,
  options: NamedColumns<Input>,
): Task<Input extends string ? string : Record<Input[number], string | null>, string | null>[]
export function readTasks(file: string | URL, options: NamedColumns): Task[]
/** Reads Tasks from a file with columns and types of your own. */
export function readTasks<Shape extends Record<string, z.ZodType>, Input, Expected>(
  file: string | URL,
  options: TaskColumns<Shape, Input, Expected>,
): Task<Input, Expected>[]
export function readTasks(file: string | URL, options?: unknown): Task[] {
  const caller = callerOf(readTasks)
  const path = pathFrom(caller, file)
  const shown = relative('.', path)
  const bytes = readTaskBytes(path, shown)
  const tasks = parseTaskFile(bytes, shown, layoutOf(path, caller, options))
  if (caller) noteTaskFile(path, bytes, caller, tasks)
  return tasks
}
