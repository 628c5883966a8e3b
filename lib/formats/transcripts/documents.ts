import { entriesOf, isJsonLines, type JsonItem, linesOf } from '../files/json-items'
import { JsonText } from '../files/json-text'
import { ignoreWarning, type SourceFile, type Warn } from '../import/import-format'
import { transcriptFormatOf } from './read-transcript'

/** One attempt's JSON. */
export interface TranscriptDocument extends JsonItem {
  file: SourceFile
  isWholeFile: boolean
}

const ROWS_TRIED = 20

function firstRows(items: Iterable<JsonItem>): unknown[] {
  const rows: unknown[] = []
  for (const { data } of items) {
    if (rows.push(data) === ROWS_TRIED || transcriptFormatOf(data)) break
  }
  return rows
}

function* eachApart(file: SourceFile, items: Iterable<JsonItem>): Generator<TranscriptDocument> {
  for (const { data, place } of items) yield { data, place, file, isWholeFile: false }
}

/** For a file whose lines together are one attempt. */
export function allLinesOf(file: SourceFile, warn: Warn): TranscriptDocument {
  const data = Array.from(linesOf(file, warn), (line) => line.data)
  return { data, place: file.folder.placeOf(file.path), file, isWholeFile: true }
}

/** No generator, which would hold the file's bytes for as long as its one attempt is read. */
function documentsInJson(file: SourceFile, place: string): Iterable<TranscriptDocument> {
  const json = JsonText.ofFile(file)
  const list = json.items() ?? []
  const rows = firstRows(entriesOf(list, place))
  if (!transcriptFormatOf(rows) && rows.some(transcriptFormatOf))
    return eachApart(file, entriesOf(list, place))
  const data = json.read()
  return transcriptFormatOf(data) ? [{ data, place, file, isWholeFile: true }] : []
}

/** The attempts in a file: itself, or each of its lines or items. None when it is something else. */
export function* documentsOf(file: SourceFile, warn: Warn): Generator<TranscriptDocument> {
  const place = file.folder.placeOf(file.path)
  if (isJsonLines(file)) {
    const rows = firstRows(linesOf(file, ignoreWarning))
    if (transcriptFormatOf(rows)) yield allLinesOf(file, warn)
    else if (rows.some(transcriptFormatOf)) yield* eachApart(file, linesOf(file, warn))
    return
  }
  yield* documentsInJson(file, place)
}
