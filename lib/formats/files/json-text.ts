import { MAX_NESTING } from '@/lib/values/nesting'
import type { SourceFile } from '../import/import-format'
import { invalidAt } from './parse'
import { parsePythonJson } from './python-json'

const [QUOTE, BACKSLASH, COMMA, COLON, NEWLINE] = Buffer.from('"\\,:\n')
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}')
const SPACES = new Set<number | undefined>(Buffer.from(' \t\r\n'))
const BYTE_ORDER_MARK = Buffer.from('\uFEFF')
/** The parsers look for long integers and Python's words only within a list or an object. */
const BARE_NUMBER = /^-?(\d+|NaN|Infinity)$/
/** A larger file that is cut off is not parsed to find an earlier fault, which would take ten times its size. */
const MAX_BYTES_EXPLAINED = 10_000_000

/** A file, or one of its lines. */
interface Source {
  bytes: Buffer
  /** Throws an error that names the place. `line` tells where in the source the text starts. */
  parse(text: string, line: () => number): unknown
  /** The line that was last asked for, from which a later one is counted. */
  counted: { offset: number; line: number }
  place: string
}

function lineAt(source: Source, offset: number): number {
  const { bytes, counted } = source
  let { offset: at, line } = counted.offset <= offset ? counted : { offset: 0, line: 1 }
  for (; at < offset; at++) if (bytes[at] === NEWLINE) line += 1
  source.counted = { offset, line }
  return line
}

function endOfString(bytes: Buffer, start: number): number {
  let at = start + 1
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1
  return at
}

/**
 * A JSON value that is not parsed yet. As bytes it takes a fraction of the memory, so a reader can hold all the entries
 * of a large file and parse each when its turn comes.
 */
export class JsonText {
  // Private to the language, so that code which walks a document's fields finds none here.
  readonly #source: Source
  readonly #start: number
  readonly #end: number

  private constructor(source: Source, start: number, end: number) {
    while (start < end && SPACES.has(source.bytes[start])) start += 1
    while (end > start && SPACES.has(source.bytes[end - 1])) end -= 1
    this.#source = source
    this.#start = start
    this.#end = end
  }

  static of(bytes: Buffer, place: string, parse: Source['parse']): JsonText {
    const start = bytes.subarray(0, 3).equals(BYTE_ORDER_MARK) ? 3 : 0
    return new JsonText({ bytes, place, parse, counted: { offset: 0, line: 1 } }, start, bytes.length)
  }

  static ofFile({ folder, path }: Pick<SourceFile, 'folder' | 'path'>): JsonText {
    const place = folder.placeOf(path)
    return JsonText.of(folder.readBytes(path), place, (text, line) => {
      try {
        return parsePythonJson(text, place)
      } catch {
        // Once more, so that the error counts lines from the top of the file.
        return parsePythonJson('\n'.repeat(line() - 1) + text, place)
      }
    })
  }

  /** Where it starts. */
  get line(): number {
    return lineAt(this.#source, this.#start)
  }

  read(): unknown {
    const text = this.#source.bytes.toString('utf8', this.#start, this.#end)
    const parse = (whole: string): unknown => this.#source.parse(whole, () => this.line)
    return BARE_NUMBER.test(text) ? (parse(`[${text}]`) as unknown[])[0] : parse(text)
  }

  /** Null unless it is a list. */
  items(): JsonText[] | null {
    return this.split(OPEN_LIST!, CLOSE_LIST!)
  }

  /**
   * As `read`, but the items of the lists at these paths stay `JsonText`. A path is names of fields with dots between
   * them, and `*` is any name. It goes through every item of a list on its way.
   */
  readApart(...paths: string[]): unknown {
    if (paths.length === 0) return this.read()
    const fields = this.fields()?.map(([name, value]) => {
      const own = paths.map((path) => path.split('.')).filter(([first]) => first === name || first === '*')
      const items = own.some(({ length }) => length === 1) && value.items()
      return [name, items || value.readApart(...own.flatMap(([, ...rest]) => rest.join('.') || []))]
    })
    if (fields) return Object.fromEntries(fields)
    return this.items()?.map((item) => item.readApart(...paths)) ?? this.read()
  }

  private fields(): [string, JsonText][] | null {
    const source = this.#source
    const fields: [string, JsonText][] = []
    const members = this.split(OPEN_OBJECT!, CLOSE_OBJECT!)
    for (const member of members ?? []) {
      const [start, end] = [member.#start, member.#end]
      const afterName = Math.min(endOfString(source.bytes, start) + 1, end)
      const rest = new JsonText(source, afterName, end)
      const hasName = source.bytes[start] === QUOTE && source.bytes[rest.#start] === COLON
      if (!hasName || rest.#start + 1 >= rest.#end) return null
      const name = new JsonText(source, start, afterName).read() as string
      fields.push([name, new JsonText(source, rest.#start + 1, end)])
    }
    return members && fields
  }

  /** What stands between its commas. Null for another kind of value, and for a broken one, of which `read` tells. */
  private split(open: number, close: number): JsonText[] | null {
    const [source, start, end] = [this.#source, this.#start, this.#end]
    const { bytes } = source
    if (bytes[start] !== open) return null
    const parts: JsonText[] = []
    for (let at = start + 1, from = at, depth = 1; at < end; at++) {
      const byte = bytes[at]
      if (byte === QUOTE) at = endOfString(bytes, at)
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth += 1
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth -= 1
      if (depth > MAX_NESTING.file) return null
      if (depth > 1 || (depth === 1 && byte !== COMMA)) continue
      const part = new JsonText(source, from, at)
      if (part.#start < part.#end) parts.push(part)
      else if (depth === 1 || parts.length > 0) return null
      if (depth === 0) return byte === close && at === end - 1 ? parts : null
      from = at + 1
    }
    if (end - start <= MAX_BYTES_EXPLAINED) return null
    throw invalidAt(`${source.place}, line ${lineAt(source, end)}`, 'it is not valid JSON (it is cut off).')
  }
}

/** Of what `readApart` has left. Anything but such a list holds none. */
export function textsIn(list: unknown): JsonText[] {
  return Array.isArray(list) ? list.filter((item) => item instanceof JsonText) : []
}
