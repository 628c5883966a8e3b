import { digestOfValue } from '@/lib/values/hash'
import { isPlainObject, stringifyJson, toText } from '@/lib/values/json'

const CONTEXT_LINES = 2
const CHARACTERS_BEFORE = 24
const LINE_LENGTH = 160

/** The line of a value in which it first differs from another, among its neighbours. */
export interface DifferingLine {
  /** The keys that lead to it within a structure, as in `edits.0.text`. */
  field: string
  /** From 1. Null where both texts have a single line. */
  number: number | null
  above: string[]
  /** Null where this side has no such line. */
  parts: { before: string; changed: string; after: string } | null
  below: string[]
}

function childOf(value: object, key: string): unknown {
  return Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined
}

function findField(own: unknown, other: unknown, path: string[] = []): [string[], unknown, unknown] {
  if ((Array.isArray(own) && Array.isArray(other)) || (isPlainObject(own) && isPlainObject(other))) {
    // Sorted, so that both sides come to the same field whatever the order of their keys.
    const keys = Object.keys({ ...own, ...other })
    for (const key of Array.isArray(own) ? keys : keys.sort()) {
      const [ours, theirs] = [childOf(own, key), childOf(other, key)]
      if (ours === undefined || theirs === undefined || digestOfValue(ours) !== digestOfValue(theirs))
        return findField(ours, theirs, [...path, key])
    }
  }
  return [path, own, other]
}

function startOf(text: string, length = LINE_LENGTH): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text
}

function splitLine(own: string, other: string): NonNullable<DifferingLine['parts']> {
  const shortest = Math.min(own.length, other.length)
  let [start, end] = [0, 0]
  while (start < shortest && own[start] === other[start]) start += 1
  while (start + end < shortest && own.at(-1 - end) === other.at(-1 - end)) end += 1
  // Two emoji may share one of their halves.
  if (/[\ud800-\udbff]/.test(own.charAt(start - 1))) start -= 1
  if (end > 0 && /[\udc00-\udfff]/.test(own.charAt(own.length - end))) end -= 1
  const from = start > 2 * CHARACTERS_BEFORE ? start - CHARACTERS_BEFORE : 0
  return {
    before: (from > 0 ? '…' : '') + own.slice(from, start).toWellFormed(),
    changed: startOf(own.slice(start, own.length - end)),
    after: startOf(own.slice(own.length - end), LINE_LENGTH / 2),
  }
}

/** Where `own` first differs from `other`. Asked the other way round, it names the same field and line. */
export function findDifferingLine(own: unknown, other: unknown): DifferingLine {
  const [path, ...values] = findField(own, other)
  const areTexts = values.every((value) => typeof value === 'string' || value === undefined)
  const [ours = [], theirs = []] = values.map((value) =>
    value === undefined ? [] : (areTexts ? toText(value) : stringifyJson(value)).split('\n'),
  )
  let at = 0
  while (at < ours.length && ours[at] === theirs[at]) at += 1
  const line = ours[at]
  return {
    field: startOf(path.join('.')),
    number: Math.max(ours.length, theirs.length) > 1 ? at + 1 : null,
    above: ours.slice(Math.max(at - CONTEXT_LINES, 0), at).map((text) => startOf(text)),
    parts: line === undefined ? null : splitLine(line, theirs[at] ?? ''),
    below: ours.slice(at + 1, at + 1 + CONTEXT_LINES).map((text) => startOf(text)),
  }
}

/** Such as "text, line 62". Empty for a value that is a single line. */
export function describePlace({ field, number }: DifferingLine): string {
  return [field, number !== null && `line ${number}`].filter(Boolean).join(', ')
}
