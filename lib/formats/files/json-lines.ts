import { closeSync, openSync, readSync, statSync } from 'node:fs'
import type { z } from 'zod'
import { stringifyJson } from '@/lib/values/json'
import { MAX_NESTING } from '@/lib/values/nesting'
import { checkShape, checkSize, parseJsonAt } from './parse'

const CHUNK_BYTES = 1 << 16
const NEWLINE = 0x0a

interface Line<Value> {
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

function readBytes(descriptor: number, start: number, end: number): Buffer {
  const buffer = Buffer.allocUnsafe(end - start)
  return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start))
}

/**
 * Yields the lines that end in a newline, and returns what follows the last. A line that spans chunks is read again
 * once its end is found, so one that is too long is never held.
 */
function* readLines(
  file: string,
  { start = 0, end = sizeOf(file) }: ByteRange,
): Generator<Line<string>, string> {
  if (start >= end) return ''
  const descriptor = openSync(file, 'r')
  try {
    let lineStart = start
    let position = start
    const place = (): string => `${file}, line ${lineEndingAt(file, lineStart + 1)}`
    while (position < end) {
      const chunk = readBytes(descriptor, position, Math.min(position + CHUNK_BYTES, end))
      if (chunk.length === 0) break
      for (let to = chunk.indexOf(NEWLINE); to !== -1; to = chunk.indexOf(NEWLINE, to + 1)) {
        checkSize(position + to - lineStart, 'line', place)
        const from = lineStart - position
        const bytes = from < 0 ? readBytes(descriptor, lineStart, position + to) : chunk.subarray(from, to)
        lineStart = position + to + 1
        yield { value: bytes.toString(), end: lineStart }
      }
      position += chunk.length
      checkSize(position - lineStart, 'line', place)
    }
    return lineStart < position ? readBytes(descriptor, lineStart, position).toString() : ''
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

/** For a Job folder's files. Leaves out a last line with no newline, whose writer may still be at work, unless the file `isAtRest`. */
export function* readJsonLines<Value>(
  file: string,
  schema: z.ZodType<Value>,
  { isAtRest = false, ...range }: ByteRange & { isAtRest?: boolean } = {},
): Generator<Line<Value>> {
  for (const { value, end } of (isAtRest ? readLinesAtRest : readLines)(file, range)) {
    const text = value.trim()
    if (text === '') continue
    const place = (): string => `${file}, line ${lineEndingAt(file, end)}`
    yield { value: checkShape(schema, parseJsonAt(text, place, MAX_NESTING.jobFolder), place), end }
  }
}
