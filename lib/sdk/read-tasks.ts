import { relative } from 'node:path'
import { z } from 'zod'
import type { Task } from '@/lib/contracts/task'
import { TrialbookError } from '@/lib/domain/errors'
import { noteTaskFile } from '@/lib/formats/tasks/files-read'
import { columnKey, type Columns, quoteAll, type Row } from '@/lib/formats/tasks/row'
import { parseTaskFile, readTaskBytes, type TaskLayout } from '@/lib/formats/tasks/task-file'
import { callerOf, pathFrom } from './caller'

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
  name: z.union([z.string(), z.int().transform(String)], 'expected text'),
  input: z.custom((value) => value !== undefined && value !== null),
  expected: z.unknown().optional(),
  tags: z.array(z.string()).default([]),
  metadata: z.record(z.string(), z.unknown()).optional(),
}

/** An answer key under another name must not pass for none, or every check would fail at full cost. */
function plainTask(values: Record<string, unknown>, { cells }: Row): Task {
  const keys = cells.map(([column]) => columnKey(column))
  const unread = cells.find((_cell, index) => keys[index] && !Object.hasOwn(PLAIN_COLUMNS, keys[index]))
  if (unread && !keys.includes('expected')) {
    throw new Error(
      `there is "${unread[0]}" but no "expected". Rename it, or give readTasks your \`columns\`.`,
    )
  }
  return { ...values, name: String(values.name) }
}

/** JSON Lines has no blank cells: a null there is meant, and is how a Task with no input is exported. */
const LINE_LAYOUT: TaskLayout<Task> = {
  columns: { ...PLAIN_COLUMNS, input: z.unknown().optional() },
  toTask(values, row) {
    if (values.input !== undefined) return plainTask(values, row)
    throw new Error(`there is no "input". This Task has ${quoteAll(row.cells.map(([column]) => column))}.`)
  },
}

function layoutOf(
  path: string,
  options: TaskColumns<Columns, unknown, unknown> | undefined,
): TaskLayout<Task> {
  if (options === undefined && /\.(jsonl|ndjson)$/i.test(path)) return LINE_LAYOUT
  if (options === undefined) return { columns: PLAIN_COLUMNS, toTask: plainTask }
  const schemas = Object.values(options.columns ?? {})
  if (schemas.length > 0 && schemas.every((each) => each instanceof z.ZodType) && options.task) {
    return { columns: options.columns, toTask: (values) => options.task(values) }
  }
  const example = '{ columns: { id: z.string(), … }, task: (row) => ({ name: row.id, … }) }'
  throw new TrialbookError('usage', `After the file, readTasks takes ${example}.`)
}

/**
 * Reads Tasks from a CSV, TSV, JSON, JSON Lines or YAML file, whose path starts from the file that calls this.
 * Its columns are `name`, `input` and, if you like, `expected`, `tags` and `metadata`.
 */
export function readTasks(file: `${string}.${'csv' | 'tsv'}`): Task<string, string | null>[]
export function readTasks(file: string | URL): Task[]
/** Reads Tasks from a file with columns of your own. */
export function readTasks<Shape extends Record<string, z.ZodType>, Input, Expected>(
  file: string | URL,
  options: TaskColumns<Shape, Input, Expected>,
): Task<Input, Expected>[]
export function readTasks(file: string | URL, options?: TaskColumns<Columns, unknown, unknown>): Task[] {
  const caller = callerOf(readTasks)
  const path = pathFrom(caller, file)
  const shown = relative('.', path)
  const bytes = readTaskBytes(path, shown)
  const tasks = parseTaskFile(bytes, shown, layoutOf(path, options))
  if (caller) noteTaskFile(path, bytes, caller, tasks)
  return tasks
}
