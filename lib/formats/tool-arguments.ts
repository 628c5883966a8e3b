import { isPlainObject, parseJson } from '@/lib/domain/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/domain/values/nesting'

/** A tool call's JSON text as an object. What is no object is kept under `value`, and what is no JSON under `raw`. */
export function toArgumentsObject(text: string): Record<string, unknown> {
  if (text.trim() === '') return {}
  if (nestsDeeperThan(text, MAX_NESTING.file)) return { raw: text }
  try {
    const value = parseJson(text)
    return isPlainObject(value) ? value : { value }
  } catch {
    return { raw: text }
  }
}
