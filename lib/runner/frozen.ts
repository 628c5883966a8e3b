import { parseJson, stringifyJson } from '@/lib/domain/json'

/** The value as it will read once stored, and cut loose from the code that may go on changing it. */
export function jsonCopy<Value>(value: Value): Value {
  return parseJson(stringifyJson(value)) as Value
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value
  for (const part of Object.values(value)) deepFreeze(part)
  return Object.freeze(value)
}
