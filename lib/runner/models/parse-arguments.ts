import { readArguments } from '@/lib/domain/trial/tool-arguments'
import { isPlainObject } from '@/lib/values/json'

/** Null for anything but a JSON object. */
export function parseArguments(text: string): Record<string, unknown> | null {
  const value = readArguments(text)
  return isPlainObject(value) ? value : null
}
