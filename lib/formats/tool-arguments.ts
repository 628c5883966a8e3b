import { readArguments } from '@/lib/domain/trial/tool-arguments'
import { isPlainObject } from '@/lib/values/json'

/** A tool call's JSON text as an object. What is no object is kept under `value`, and what is no JSON under `raw`. */
export function toArgumentsObject(text: string): Record<string, unknown> {
  const value = readArguments(text)
  if (value === undefined) return { raw: text }
  return isPlainObject(value) ? value : { value }
}
