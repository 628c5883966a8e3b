import { orWarn, type SourceFile, type Warn } from '../import/import-format'
import { everyLineOf } from './json-lines'
import { JsonText } from './json-text'
import { parseJsonAt } from './parse'
import { quoteBareWords } from './python-json'

export interface JsonItem<Data = unknown> {
  data: Data
  place: string
}

/** A reader that needs a record later keeps its `json`, and lets its `data` go. */
export interface FileItem<Data = unknown> extends JsonItem<Data> {
  json: JsonText
}

type File = Pick<SourceFile, 'folder' | 'path'>

type Read<Data> = (json: JsonText) => Data

function readWhole<Data>(json: JsonText): Data {
  return json.read() as Data
}

function* filledLines({ folder, path }: File): Generator<{ text: string; place: string }> {
  let number = 0
  for (const line of everyLineOf(folder.find(path) ?? '')) {
    number += 1
    const text = line.trim()
    if (text !== '') yield { text, place: `${folder.placeOf(path)}, line ${number}` }
  }
}

function textOfLine(line: string, place: string): JsonText {
  return JsonText.of(Buffer.from(line), place, (text) => parseJsonAt(quoteBareWords(text), () => place))
}

/** A line that is not JSON is a warning. */
export function* linesOf<Data>(
  file: File,
  warn: Warn,
  read: Read<Data> = readWhole,
): Generator<FileItem<Data>> {
  for (const { text, place } of filledLines(file)) {
    const json = textOfLine(text, place)
    const data = orWarn(warn, 'The line is left out.', () => read(json))
    if (data !== null) yield { data, place, json }
  }
}

/** In one JSON value, a first line that closes a bracket is never followed by one that opens another. */
export function startsJsonLines(first = '', second = ''): boolean {
  return /[}\]]$/.test(first) && /^[{[]/.test(second)
}

export function isJsonLines(file: File): boolean {
  const [first, second] = filledLines(file)
  return startsJsonLines(first?.text, second?.text)
}

export function* entriesOf<Data>(
  list: readonly JsonText[],
  place: string,
  read: Read<Data> = readWhole,
): Generator<FileItem<Data>> {
  for (const [index, json] of list.entries())
    yield { data: read(json), place: `${place}, entry ${index + 1}`, json }
}

/** A file's records, whether it holds one, a list of them, or one on each line. Each is parsed when it is asked for. */
export function itemsOf<Data>(
  file: File,
  warn: Warn,
  read: Read<Data> = readWhole,
): Iterable<FileItem<Data>> {
  if (isJsonLines(file)) return linesOf(file, warn, read)
  const place = file.folder.placeOf(file.path)
  const json = JsonText.ofFile(file)
  const list = json.items()
  return list ? entriesOf(list, place, read) : [{ data: read(json), place, json }]
}
