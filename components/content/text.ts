import { isPlainObject, parseJson, stringifyJson } from '@/lib/values/json'
import { nestsDeeperThan } from '@/lib/values/nesting'

const COLOUR_CODE = /\x1b\[[\d;]*m/
/** A terminal's code, or else one character that has no shape. */
const UNPRINTABLE = /\x1b\[[0-?]*[ -/]*[@-~]|[\0-\x08\x0b-\x1f]|\p{Surrogate}/gu
const CONTROL_PICTURES = 0x2400

export function hasColours(text: string): boolean {
  return COLOUR_CODE.test(text)
}

/** Keeps colour codes, drops those that move a cursor, and gives every other unprintable character a visible form. */
export function toReadable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, (found) => {
    if (found.length > 1) return hasColours(found) ? found : ''
    const code = found.charCodeAt(0)
    return found.isWellFormed() ? String.fromCharCode(CONTROL_PICTURES + code) : `\\u${code.toString(16)}`
  })
}

/** Indented, JSON grows with the square of its depth, and at a few thousand levels overflows the stack. */
const MAX_STRUCTURE_DEPTH = 32

/** The object or array that a text spells in JSON, if it does and is fit to be laid out. */
export function parseStructure(text: string): object | null {
  if (!/^\s*[[{]/.test(text) || nestsDeeperThan(text, MAX_STRUCTURE_DEPTH)) return null
  try {
    return parseJson(text) as object
  } catch {
    return null
  }
}

/** An indented object or array that holds no other. */
const INNERMOST = /[[{]\n(?:[^\n]*[^\n[{]\n){1,12}? *[\]}]/g
const MAX_ONE_LINE = 76

/** Indented JSON, but with each small object or array on one line. */
export function toCompactJson(value: unknown): string {
  return stringifyJson(value, 2).replace(INNERMOST, (lines) => {
    const line = lines.replace(/\n */g, ' ')
    return line.length <= MAX_ONE_LINE ? line : lines
  })
}

/** The text of a string, of `{ text }` alone, or of a list of text parts. Null for any other value. */
export function plainTextOf(value: unknown): string | null {
  if (typeof value === 'string') return value
  if (Array.isArray(value)) {
    const parts = value.map((part) => (isPlainObject(part) ? plainTextOf(part) : null))
    return parts.length > 0 && parts.every((part) => part !== null) ? parts.join('\n') : null
  }
  if (!isPlainObject(value)) return null
  const { text, type = 'text', ...rest } = value
  return typeof text === 'string' && type === 'text' && Object.keys(rest).length === 0 ? text : null
}

const CHARACTERS_PER_LINE = 110
/** The first half of a colour code or of a character. */
const SPLIT_END = /(\x1b(\[[\d;]*)?|\p{Surrogate})$/u

/** About the first `lines` lines as they would wrap, or null when too little would be hidden to bother. */
export function previewOf(text: string, lines: number): string | null {
  const startOf = (count: number): string =>
    text
      .slice(0, count * CHARACTERS_PER_LINE)
      .split('\n', count)
      .join('\n')
  return startOf(Math.ceil(lines * 1.4)).length === text.length
    ? null
    : startOf(lines).replace(SPLIT_END, '').trimEnd()
}

const END = { lines: 4, characters: 400 }

/** The last few whole lines that lie past `from`, each after a line break. */
export function endOf(text: string, from: number): string {
  const [, ...lines] = text.slice(Math.max(from, text.length - END.characters)).split('\n')
  return ['', ...lines.slice(-END.lines)].join('\n')
}
