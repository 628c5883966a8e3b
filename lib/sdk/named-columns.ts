import { z } from 'zod'
import type { Task } from '@/lib/contracts/task'
import type { TaskLayout } from '@/lib/formats/tasks/task-file'

/** Which of a file's columns holds each part of a Task. Values stay as the file has them: in a table, text. */
export interface NamedColumns<Input extends string | readonly string[] = string | readonly string[]> {
  name?: string
  /** With several, the input is an object that has each as a field. */
  input?: Input
  expected?: string
  tags?: string
  /** Kept beside the Task, for Verifiers. The Agent never sees them. */
  metadata?: readonly string[]
}

export const TASK_COLUMNS = {
  name: z.union([z.string(), z.int().transform(String)], 'expected text'),
  input: z.custom((value) => value !== undefined && value !== null),
  expected: z.unknown().optional(),
  tags: z.array(z.string()).default([]),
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
      [name]: TASK_COLUMNS.name,
    },
    toTask(values) {
      const pick = (columns: readonly string[]): Record<string, unknown> =>
        Object.fromEntries(columns.map((column) => [column, values[column]]))
      return {
        name: values[name] as string,
        input: typeof input === 'string' ? values[input] : pick(input),
        expected: values[expected],
        tags: [values[tags] ?? []].flat().map(String),
        metadata: pick(metadata),
      }
    },
  }
}
