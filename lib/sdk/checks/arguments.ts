import { z } from 'zod'
import type { GivenTask } from '@/lib/contracts/task'
import { TrialbookError } from '@/lib/domain/errors'
import { readingsOf } from '@/lib/formats/tasks/cells'
import { isLiteralObject } from '@/lib/runner/verifiers/built-in'
import { quote } from '@/lib/runner/verifiers/mismatch'
import { valueAt } from '@/lib/values/field-path'
import { parseJsonOrNull } from '@/lib/values/json'

/** The type of each argument. One that accepts `undefined` may be left out. */
export type Shape = Record<string, z.ZodType>

export const flag = z.boolean().default(false)
export const amount = z.number().nonnegative()
export const someText = z.union(
  [z.string().min(1), z.union([z.number(), z.bigint(), z.boolean()]).transform(String)],
  'expected text',
)
export const anyValue = z.custom((value) => value !== undefined)

/** One, or a list. Text that spells a JSON list is the list. */
export function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  const toList = (value: unknown): unknown => {
    const parsed = typeof value === 'string' && /^\s*\[/.test(value) ? parseJsonOrNull(value) : value
    return Array.isArray(parsed) ? parsed : [value]
  }
  return z.preprocess(toList, z.array(item).min(1))
}

/** A Task file's cells are text, so text is read as a number, a boolean, a list or JSON where the type asks for one. */
function readArgument(name: string, type: z.ZodType, value: unknown): unknown {
  for (const reading of readingsOf(value)) {
    const { success, data } = type.safeParse(reading)
    if (success) return data
  }
  if (value === undefined) throw new Error(`it needs \`${name}\`.`)
  throw new Error(`\`${name}\` is ${quote(value)} (${type.safeParse(value).error?.issues[0]?.message}).`)
}

function isMissing(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '')
}

function isOfTask(value: unknown): value is (task: GivenTask) => unknown {
  return typeof value === 'function' && !('~standard' in value)
}

function dependsOnTask(value: unknown): boolean {
  return (
    isOfTask(value) ||
    ((Array.isArray(value) || isLiteralObject(value)) && Object.values(value).some(dependsOnTask))
  )
}

/** Calls each function within the value. Only an optional argument may come to nothing. */
function resolve(value: unknown, task: GivenTask, path: string, isOptional = false): unknown {
  if (isOfTask(value)) {
    const given = value(task)
    if (given instanceof Promise) throw new Error(`the function for \`${path}\` cannot be async.`)
    if (!isMissing(given)) return given
    if (isOptional) return undefined
    throw new Error(`the Task "${task.name}" gives nothing for \`${path}\`.`)
  }
  if (Array.isArray(value)) return value.map((item, index) => resolve(item, task, `${path}.${index}`))
  if (!isLiteralObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, resolve(item, task, `${path}.${key}`)]),
  )
}

/** Where one field of the answer is checked, an answer key that has fields gives that one. */
function answerKeyOf({ name, expected }: GivenTask, field: unknown): unknown {
  const data = field !== undefined && typeof expected === 'string' ? parseJsonOrNull(expected) : expected
  const isByField = typeof field === 'string' && isLiteralObject(data)
  const key = isByField ? valueAt(data, field) : expected
  // A null that was written into a field is meant.
  if (!isMissing(key) || (isByField && key === null)) return key
  throw new Error(`the Task "${name}" has no \`expected${isByField ? `.${field}` : ''}\` to compare with.`)
}

/** A check's arguments for one Task. `expected` is the Task's answer key unless it was given. */
export function argumentsFor<Types extends Shape>(
  shape: Types,
  given: Record<string, unknown>,
  task: GivenTask,
): z.output<z.ZodObject<Types>> {
  const valueOf = (name: string): unknown =>
    resolve(given[name], task, name, isOfTask(given[name]) && shape[name]?.safeParse(undefined).success)
  const entries = Object.entries(shape).map(([name, type]) => {
    const isAnswerKey = name === 'expected' && given.expected === undefined
    return [name, readArgument(name, type, isAnswerKey ? answerKeyOf(task, valueOf('field')) : valueOf(name))]
  })
  return Object.fromEntries(entries)
}

export function needsTask(shape: Shape, given: Record<string, unknown>): boolean {
  return dependsOnTask(given) || ('expected' in shape && given.expected === undefined)
}

/** What does not wait for a Task is checked as the eval loads, before anything is spent. */
export function refuseBadArguments(kind: string, shape: Shape, given: Record<string, unknown>): void {
  for (const [name, type] of Object.entries(shape)) {
    if (dependsOnTask(given[name]) || (name === 'expected' && given.expected === undefined)) continue
    try {
      readArgument(name, type, given[name])
    } catch (error) {
      throw new TrialbookError('invalid_input', `checks.${kind}: ${(error as Error).message}`)
    }
  }
}
