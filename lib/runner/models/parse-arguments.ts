import { isPlainObject, parseJson } from '@/lib/domain/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/domain/values/nesting'

/** Null for anything but a JSON object. Models send no text at all for an action without arguments. */
export function parseArguments(text: string): Record<string, unknown> | null {
  if (nestsDeeperThan(text, MAX_NESTING.file)) return null
  try {
    const value = parseJson(text.trim() || '{}')
    return isPlainObject(value) ? value : null
  } catch {
    return null
  }
}
