import { everyLineOf } from '../files/json-lines'
import { parseJsonAt, parseJsonDocument } from '../files/parse'
import { ignoreWarning, orWarn, type SourceFile, type Warn } from '../import/import-format'
import { transcriptFormatOf } from './read-transcript'

/** One attempt's JSON. */
export interface TranscriptDocument {
  data: unknown
  place: string
  isWholeFile: boolean
}

const ROWS_TRIED = 20

function* filledLines({ folder, path }: SourceFile): Generator<{ text: string; place: string }> {
  let number = 0
  for (const line of everyLineOf(folder.find(path) ?? '')) {
    number += 1
    const text = line.trim()
    if (text !== '') yield { text, place: `${folder.placeOf(path)}, line ${number}` }
  }
}

function* linesOf(file: SourceFile, warn: Warn): Generator<TranscriptDocument> {
  for (const { text, place } of filledLines(file)) {
    const data = orWarn(warn, 'The line is left out.', () => parseJsonAt(text, () => place))
    if (data !== null) yield { data, place, isWholeFile: false }
  }
}

function firstRows(file: SourceFile): unknown[] {
  const rows: unknown[] = []
  for (const { data } of linesOf(file, ignoreWarning)) {
    if (rows.push(data) === ROWS_TRIED || transcriptFormatOf(data)) break
  }
  return rows
}

/** In one JSON value, a first line that closes a bracket is never followed by one that opens another. */
export function startsJsonLines(first = '', second = ''): boolean {
  return /[}\]]$/.test(first) && /^[{[]/.test(second)
}

/** The attempts in a file: itself, or each of its lines or items. None when it is something else. */
export function* documentsOf(file: SourceFile, warn: Warn): Generator<TranscriptDocument> {
  const place = file.folder.placeOf(file.path)
  const [first, second] = filledLines(file)
  if (startsJsonLines(first?.text, second?.text)) {
    const rows = firstRows(file)
    if (rows.some(transcriptFormatOf) && !transcriptFormatOf(rows)) {
      yield* linesOf(file, warn)
    } else if (transcriptFormatOf(rows)) {
      yield { data: Array.from(linesOf(file, warn), ({ data }) => data), place, isWholeFile: true }
    }
    return
  }
  const data = parseJsonDocument(file.folder.readText(file.path), place)
  if (transcriptFormatOf(data)) yield { data, place, isWholeFile: true }
  else if (Array.isArray(data) && data.slice(0, ROWS_TRIED).some(transcriptFormatOf)) {
    for (const [index, item] of data.entries()) {
      yield { data: item, place: `${place}, entry ${index + 1}`, isWholeFile: false }
    }
  }
}
