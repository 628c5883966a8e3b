import { isPlainObject, parseJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'

/**
 * The value that a tool call's arguments spell, or undefined where they are malformed or too deep.
 * Models send no text at all for an action without arguments.
 */
export function readArguments(text: string): unknown {
  if (nestsDeeperThan(text, MAX_NESTING.file)) return undefined
  try {
    return parseJson(text.trim() || '{}')
  } catch {
    return undefined
  }
}

/** A tool call's JSON text as an object. What is no object is kept under `value`, and what is no JSON under `raw`. */
export function toArgumentsObject(text: string): Record<string, unknown> {
  const value = readArguments(text)
  if (value === undefined) return { raw: text }
  return isPlainObject(value) ? value : { value }
}
