import {
  findSecrets,
  findSecretsInText,
  IMPORT_MASK,
  maskBytes,
  maskKeysInText,
  maskSetting,
  maskText,
} from '@/lib/domain/secrets'
import { oneLine } from '@/lib/values/format'
import { isPlainObject, stringifyJson } from '@/lib/values/json'

export const KEYS_MASKED = 'it holds keys, which are masked in the copy that is kept.'

/** The array or object with each item changed. Where none is, it is the same one and nothing is copied. */
export function mapItems(value: unknown, change: (item: unknown, key?: string) => unknown): unknown {
  if (Array.isArray(value)) {
    const items = value.map((item) => change(item))
    return items.every((item, index) => item === value[index]) ? value : items
  }
  if (!isPlainObject(value)) return value
  let changed = value
  for (const key of Object.keys(value)) {
    const item = change(value[key], key)
    if (item === value[key]) continue
    if (changed === value) changed = { ...value }
    changed[key] = item
  }
  return changed
}

export function mapStrings(
  value: unknown,
  change: (text: string, name: string) => string,
  name = '',
): unknown {
  if (typeof value === 'string') return change(value, name)
  return mapItems(value, (item, key = name) => mapStrings(item, change, key))
}

/** `oneLine` for a name or a quotation. Its keys are masked first, since a part of one would not be recognised. */
export function maskedLine(text: string, length: number): string {
  return oneLine(maskKeysInText(text, IMPORT_MASK), length)
}

/** Finds keys in a run's settings, and then removes them wherever else they turn up. */
export class KeyMask {
  readonly keys = new Set<string>()

  /** Also true for a key that was masked only where it stood. */
  hasMasked = false

  get hasKeys(): boolean {
    return this.keys.size > 0
  }

  /** For what mixes settings with a Task's data: what looks like a key is masked there, and nowhere else. */
  maskData<Value>(data: Value): Value {
    return mapStrings(data, (text, name) => {
      const masked = maskSetting(name, text, IMPORT_MASK)
      this.hasMasked ||= masked !== text
      return masked
    }) as Value
  }

  /** The settings with their keys masked, or null when they hold none. */
  maskSettings(settings: unknown): unknown {
    let found = false
    const kept = mapStrings(settings, (text, name) => {
      const masked = maskSetting(name, text, IMPORT_MASK)
      if (masked === text) return text
      for (const key of findSecrets(name, text)) this.keys.add(key)
      found = true
      return masked
    })
    this.hasMasked ||= found
    return found ? this.scrub(kept) : null
  }

  /** A trace or a session holds whatever passed through it, so it is also searched for keys by their form. */
  findKeysIn(text: string): void {
    for (const key of findSecretsInText(text)) this.keys.add(key)
    this.hasMasked ||= this.hasKeys
  }

  maskTrace<Value>(trace: Value): Value {
    this.findKeysIn(stringifyJson(trace))
    if (!this.hasKeys) return trace
    // A key of several lines was found as JSON spells it, which is not how its text has it.
    return mapStrings(this.scrub(trace), (text) => maskKeysInText(text, IMPORT_MASK)) as Value
  }

  scrub<Value>(value: Value): Value {
    if (!this.hasKeys) return value
    return mapStrings(value, (text) => maskText(text, this.keys, IMPORT_MASK)) as Value
  }

  scrubBytes(bytes: Buffer): Buffer {
    return this.hasKeys ? maskBytes(bytes, this.keys, IMPORT_MASK) : bytes
  }
}
