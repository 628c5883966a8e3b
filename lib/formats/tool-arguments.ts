import { isPlainObject, parseJson } from '@/lib/domain/json'
import { isNestedTooDeep } from './files/parse'

/** A tool call's JSON text as an object. What is no object is kept under `value`, and what is no JSON under `raw`. */
export function toArgumentsObject(text: string): Record<string, unknown> {
  if (text.trim() === '') return {}
  try {
    const value = parseJson(text)
    if (isNestedTooDeep(value)) return { raw: text }
    return isPlainObject(value) ? value : { value }
  } catch {
    return { raw: text }
  }
}
