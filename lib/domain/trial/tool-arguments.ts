import { parseJson } from '@/lib/values/json'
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
