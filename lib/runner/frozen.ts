import { parseJson, stringifyJson } from '@/lib/domain/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/domain/values/nesting'

/** The value as it will read once stored, and cut loose from the code that may go on changing it. */
export function jsonCopy<Value>(value: Value): Value {
  const text = stringifyJson(value)
  // One value too deep to be read back would cost its whole Job.
  if (nestsDeeperThan(text, MAX_NESTING.file))
    throw new Error(`a value is nested past the limit of ${MAX_NESTING.file} levels.`)
  return parseJson(text) as Value
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value
  for (const part of Object.values(value)) deepFreeze(part)
  return Object.freeze(value)
}
