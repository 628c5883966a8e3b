import { z } from 'zod'
import type { Task } from '@/lib/contracts/task'
import { columnKey, type Row } from '@/lib/formats/tasks/row'
import type { TaskLayout } from '@/lib/formats/tasks/task-file'
import { withoutKnownSecrets } from '@/lib/runner/models/keys'
import { oneLine } from '@/lib/values/format'
import { digestOfValue, hexOfDigest } from '@/lib/values/hash'
import { toText } from '@/lib/values/json'

const MAX_INPUT_IN_NAME = 40
const DIGITS_IN_NAME = 10

/** Which of a file's columns holds each part of a Task. Values stay as the file has them: in a table, text. */
export interface NamedColumns<Input extends string | readonly string[] = string | readonly string[]> {
  /** Without such a column, a Task is named after its input. */
  name?: string
  /** With several, the input is an object that has each as a field. */
  input?: Input
  expected?: string
  tags?: string
  /** Kept beside the Task, for Verifiers. The Agent never sees them. */
  metadata?: readonly string[]
}

export const TASK_COLUMNS = {
  name: z.union([z.string(), z.int().transform(String)], 'expected text').optional(),
  input: z.custom((value) => value !== undefined && value !== null),
  expected: z.unknown().optional(),
  tags: z.array(z.string()).default([]),
}

/**
 * Where a file has no names, the input gives one, which stays when rows are added or sorted. Its digest tells apart
 * inputs that start alike. A row that leaves its name blank is more likely a remark than a Task.
 */
export function nameOfTask(name: unknown, input: unknown, column: string, { cells }: Row): string {
  if (typeof name === 'string') return name
  if (cells.some(([each]) => columnKey(each) === columnKey(column))) throw new Error(`"${column}" is empty.`)
  const start = oneLine(withoutKnownSecrets(toText(input)), MAX_INPUT_IN_NAME)
  return start === input ? start : `${start} ${hexOfDigest(digestOfValue(input)).slice(0, DIGITS_IN_NAME)}`
}

/** The header must have it, but a cell may be empty. */
const NAMED_COLUMN = z.custom((value) => value !== undefined)

export const namedColumnsSchema = z.strictObject({
  name: z.string().optional(),
  input: z.union([z.string(), z.array(z.string()).min(1)]).optional(),
  expected: z.string().optional(),
  tags: z.string().optional(),
  metadata: z.array(z.string()).optional(),
})

export function layoutOfNamedColumns(named: NamedColumns): TaskLayout<Task> {
  const { name = 'name', input = 'input', expected = 'expected', tags = 'tags', metadata = [] } = named
  const fields = typeof input === 'string' ? [] : input
  return {
    columns: {
      [tags]: named.tags ? TASK_COLUMNS.tags.unwrap().nullable() : TASK_COLUMNS.tags,
      [expected]: named.expected ? NAMED_COLUMN : TASK_COLUMNS.expected,
      ...Object.fromEntries([...fields, ...metadata].map((column) => [column, NAMED_COLUMN])),
      ...(typeof input === 'string' && { [input]: TASK_COLUMNS.input }),
      [name]: named.name ? TASK_COLUMNS.name.unwrap() : TASK_COLUMNS.name,
    },
    toTask(values, row) {
      const pick = (columns: readonly string[]): Record<string, unknown> =>
        Object.fromEntries(columns.map((column) => [column, values[column]]))
      const given = typeof input === 'string' ? values[input] : pick(input)
      return {
        name: nameOfTask(values[name], given, name, row),
        input: given,
        expected: values[expected],
        tags: [values[tags] ?? []].flat().map(String),
        metadata: pick(metadata),
      }
    },
  }
}
