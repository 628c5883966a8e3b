import { z } from 'zod'
import { isPlainObject } from '@/lib/values/json'

const ADVICE = [
  [Promise, 'is a Promise. Put `await` before it'],
  [Map, 'is a Map, which JSON cannot hold. Use an object'],
  [Set, 'is a Set, which JSON cannot hold. Use a list'],
] as const

function findLoss(value: unknown, path: (string | number)[], seen: Set<unknown>): string | null {
  if (typeof value !== 'object' || value === null || seen.has(value) || 'toJSON' in value) return null
  const [, advice] = ADVICE.find(([kind]) => value instanceof kind) ?? []
  if (advice) return `\`${z.core.toDotPath(path)}\` ${advice}.`
  // What an instance of a class keeps inside is its own affair.
  if (isPlainObject(value) && Object.getPrototypeOf(value) !== Object.prototype) return null
  seen.add(value)
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const loss = typeof part === 'object' && findLoss(part, [...path, key], seen)
    if (loss) return loss
  }
  return null
}

/** JSON writes these as `{}`, so an Agent would be shown, or be scored on, something that its author never meant. */
export function refuseLostInJson(fields: Record<string, unknown>, alternative = ''): void {
  const loss = findLoss(fields, [], new Set())
  if (loss) throw new Error(`${loss} ${alternative}`.trim())
}
