import type { GivenTask } from '@/lib/contracts/task'
import type { Verifier } from '@/lib/contracts/verifier'
import { fieldsOf, isPlainObject } from '@/lib/values/json'

/** A property, so that it survives a spread. */
export const BUILT_IN = Symbol.for('trialbook.builtIn')

/** What the runner has to know of a Verifier from `checks`. */
export interface BuiltIn {
  kind: string
  version: number
  arguments: Record<string, unknown>
  defaultName: string
  /** Its `check` or its `judge`. Once an author has replaced that, the Verifier is their own. */
  body: unknown
  /** Throws or rejects where it could score no answer to the Task. */
  vet(task: GivenTask): unknown
  /** Whether any of its arguments comes from the Task. */
  needsTask: boolean
  /** For a judge: what it is shown as the answer key. Throws where the Task has none. */
  answerKey?(task: GivenTask): unknown
}

export function builtInOf(verifier: unknown): BuiltIn | undefined {
  const {
    check,
    judge,
    [BUILT_IN]: builtIn,
  } = fieldsOf(verifier) as Record<string, unknown> & { [BUILT_IN]?: BuiltIn }
  return builtIn?.body === (check ?? judge) ? builtIn : undefined
}

/** An object literal, as against a RegExp, a zod schema or another instance of a class. */
export function isLiteralObject(value: unknown): value is Record<string, unknown> {
  return (
    isPlainObject(value) &&
    [Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
    !('~standard' in value)
  )
}

/**
 * Each kind of value is tagged, so that no two are pinned alike. A function or a zod schema, whose refinements
 * no value shows, goes by the author's source of the Verifier.
 */
function pinArgument(value: unknown, source: () => string): unknown {
  if (value instanceof RegExp) return ['pattern', value.source, value.flags]
  if (Array.isArray(value)) return ['list', ...value.map((item) => pinArgument(item, source))]
  if (isLiteralObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, pinArgument(item, source)]))
  return typeof value === 'function' || isPlainObject(value) ? ['code', source()] : value
}

export function pinBuiltIn({ kind, version, arguments: given }: BuiltIn, source: () => string): unknown {
  return { kind, version, arguments: pinArgument(given, source) }
}

/** Numbers the checks whose default name is taken. It comes before the eval's own check, and so takes any value. */
export function withDistinctNames(definition: unknown): unknown {
  const { verifiers } = fieldsOf(definition)
  if (!Array.isArray(verifiers) || !verifiers.some(builtInOf)) return definition
  const hasDefaultName = (verifier: Verifier): boolean =>
    !!builtInOf(verifier) && builtInOf(verifier)?.defaultName === verifier.name
  const taken = new Set(verifiers.filter((each) => !hasDefaultName(each)).map((each) => fieldsOf(each).name))
  const named = verifiers.map((verifier: Verifier) => {
    if (!hasDefaultName(verifier)) return verifier
    let { name } = verifier
    for (let number = 2; taken.has(name); number += 1) name = `${verifier.name}-${number}`
    taken.add(name)
    return { ...verifier, name }
  })
  return { ...fieldsOf(definition), verifiers: named }
}
