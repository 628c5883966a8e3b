import { isPlainObject } from '@/lib/domain/values/json'

const MASK = '[masked on import]'
export const KEYS_MASKED = 'it holds keys, which are masked in the copy that is kept.'

const SECRET_NAME = /(^|[-_.]|api|access)key$|secret|token$|passw(or)?d|credential|authorization|cookie/i
const DATA_NAME = /(answer|question|issue|sort)[-_]?key$/i
const SECRET_VALUE =
  /^((sk|hf|ghp|gsk|xai)[-_][\w-]{16,}|AKIA\w{16}|AIza[\w-]{30,}|Bearer \S+)$|:\/\/[^/\s]*:[^/\s]+@/
const VARIABLE_REFERENCE = /^\$\{?\w+\}?$/
/** A shorter value, such as "none", would match innocent text. */
const MIN_SCRUBBED_LENGTH = 12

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

function isKey(text: string, name: string): boolean {
  if (text === '' || VARIABLE_REFERENCE.test(text)) return false
  return (SECRET_NAME.test(name) && !DATA_NAME.test(name)) || SECRET_VALUE.test(text)
}

/** Finds keys in a run's settings, and then removes them wherever else they turn up. */
export class KeyMask {
  private readonly keys = new Set<string>()

  /** Also true for a key that was masked only where it stood. */
  hasMasked = false

  get hasKeys(): boolean {
    return this.keys.size > 0
  }

  /** For what mixes settings with a Task's data: what looks like a key is masked there, and nowhere else. */
  maskData(data: unknown): unknown {
    return mapStrings(data, (text, name) => {
      if (!isKey(text, name)) return text
      this.hasMasked = true
      return MASK
    })
  }

  /** The settings with their keys masked, or null when they hold none. */
  maskSettings(settings: unknown): unknown {
    let found = false
    const masked = mapStrings(settings, (text, name) => {
      if (!isKey(text, name)) return text
      const key = text.replace(/^Bearer /, '')
      if (key.length >= MIN_SCRUBBED_LENGTH) this.keys.add(key)
      found = true
      return MASK
    })
    this.hasMasked ||= found
    return found ? this.scrub(masked) : null
  }

  scrub<Value>(value: Value): Value {
    if (!this.hasKeys) return value
    const keys = [...this.keys]
    return mapStrings(value, (text) => keys.reduce((left, key) => left.replaceAll(key, MASK), text)) as Value
  }

  /** Latin-1 maps each byte to one character and back, so bytes that are not text pass unharmed. */
  scrubBytes(bytes: Buffer): Buffer {
    return this.hasKeys ? Buffer.from(this.scrub(bytes.toString('latin1')), 'latin1') : bytes
  }
}
