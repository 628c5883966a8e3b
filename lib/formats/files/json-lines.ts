import { closeSync, openSync, readSync, statSync } from 'node:fs'
import type { z } from 'zod'
import { stringifyJson } from '@/lib/domain/json'
import { checkShape, parseJsonAt } from './parse'

const CHUNK_BYTES = 1 << 16
const NEWLINE = 0x0a

export interface Line<Value> {
  value: Value
  /** The byte offset just past the line. */
  end: number
}

export interface ByteRange {
  start?: number
  end?: number
}

/** A file that does not exist has no bytes. */
export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0
}

export function toJsonLines(values: readonly unknown[]): string {
  return values.map((value) => `${stringifyJson(value)}\n`).join('')
}

/** Yields the lines that end in a newline, and returns what follows the last. */
function* readLines(
  file: string,
  { start = 0, end = sizeOf(file) }: ByteRange,
): Generator<Line<string>, string> {
  if (start >= end) return ''
  const descriptor = openSync(file, 'r')
  try {
    let pieces: Buffer[] = []
    for (let position = start; position < end;) {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position))
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position))
      if (chunk.length === 0) break
      let from = 0
      for (let to = chunk.indexOf(NEWLINE); to !== -1; to = chunk.indexOf(NEWLINE, from)) {
        const value = Buffer.concat([...pieces, chunk.subarray(from, to)]).toString()
        pieces = []
        from = to + 1
        yield { value, end: position + from }
      }
      pieces.push(chunk.subarray(from))
      position += chunk.length
    }
    return Buffer.concat(pieces).toString()
  } finally {
    closeSync(descriptor)
  }
}

/** As `text.split('\n')` would give them, without holding the file. */
export function* everyLineOf(file: string): Generator<string> {
  const lines = readLines(file, {})
  try {
    let next = lines.next()
    for (; !next.done; next = lines.next()) yield next.value.value
    yield next.value
  } finally {
    lines.return('')
  }
}

function lineEndingAt(file: string, end: number): number {
  const lines = readLines(file, { end: end - 1 })
  let count = 1
  while (!lines.next().done) count += 1
  return count
}

function* readLinesAtRest(file: string, range: ByteRange): Generator<Line<string>> {
  const last = yield* readLines(file, range)
  yield { value: last, end: sizeOf(file) }
}

/** Leaves out a last line with no newline, whose writer may still be at work, unless the file `isAtRest`. */
export function* readJsonLines<Value>(
  file: string,
  schema: z.ZodType<Value>,
  { isAtRest = false, ...range }: ByteRange & { isAtRest?: boolean } = {},
): Generator<Line<Value>> {
  for (const { value, end } of (isAtRest ? readLinesAtRest : readLines)(file, range)) {
    const text = value.trim()
    if (text === '') continue
    const place = (): string => `${file}, line ${lineEndingAt(file, end)}`
    yield { value: checkShape(schema, parseJsonAt(text, place), place), end }
  }
}
