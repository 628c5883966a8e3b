import { isPlainObject } from '@/lib/domain/json'

const MASK = '[masked on import]'
export const KEYS_MASKED = 'it holds keys, which are masked in the copy that is kept.'

const SECRET_NAME = /(^|[-_.]|api|access)key$|secret|token$|passw(or)?d|credential|authorization|cookie/i
const SECRET_VALUE =
  /^((sk|hf|ghp|gsk|xai)[-_][\w-]{16,}|AKIA\w{16}|AIza[\w-]{30,}|Bearer \S+)$|:\/\/[^/\s]*:[^/\s]+@/
const VARIABLE_REFERENCE = /^\$\{?\w+\}?$/
/** A shorter value, such as "none", would match innocent text. */
const MIN_SCRUBBED_LENGTH = 12

export function mapStrings(
  value: unknown,
  change: (text: string, name: string) => string,
  name = '',
): unknown {
  if (typeof value === 'string') return change(value, name)
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, name))
  if (!isPlainObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change, key)]))
}

/** Finds keys in a run's settings, and then removes them wherever else they turn up. */
export class KeyMask {
  private readonly keys = new Set<string>()

  get hasKeys(): boolean {
    return this.keys.size > 0
  }

  /** The settings with their keys masked, or null when they hold none. */
  maskSettings(settings: unknown): unknown {
    let found = false
    const masked = mapStrings(settings, (text, name) => {
      if (text === '' || VARIABLE_REFERENCE.test(text)) return text
      if (!SECRET_NAME.test(name) && !SECRET_VALUE.test(text)) return text
      const key = text.replace(/^Bearer /, '')
      if (key.length >= MIN_SCRUBBED_LENGTH) this.keys.add(key)
      found = true
      return MASK
    })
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
