import { parseJson, stringifyJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'

/** Refuses a value too deep to be read back, which would cost its whole Job. */
export function storableJson(value: unknown): string {
  const text = stringifyJson(value)
  if (nestsDeeperThan(text, MAX_NESTING.file))
    throw new Error(`a value is nested past the limit of ${MAX_NESTING.file} levels.`)
  return text
}

/** A copy as it will read once stored, which later changes to the original do not affect. */
export function jsonCopy<Value>(value: Value): Value {
  return parseJson(storableJson(value)) as Value
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value
  for (const part of Object.values(value)) deepFreeze(part)
  return Object.freeze(value)
}
