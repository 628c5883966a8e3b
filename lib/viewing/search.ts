import { withoutTerminalCodes } from '@/lib/values/format'
import type { TaskPlan } from '@/lib/domain/job/plan'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import type { EpisodeRecord, ToolCall } from '@/lib/domain/trial/episode'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { readArguments } from '@/lib/domain/trial/tool-arguments'
import { isPlainObject } from '@/lib/values/json'
import { withoutMarkdown } from '@/lib/values/plain-words'
import { foldForSearch, MAX_QUERY_LENGTH } from './search-query'
import { type PreviousRecord, unseenMessages } from './timeline'

const EXCERPT_MARGIN = 60

const UNICODE_ESCAPE = /\\u([\da-f]{4})/gi
/** JSON with an escape, or with no space after a colon, is drawn otherwise than it is written. */
const REDRAWN_JSON = /\\|":\S/
const JSON_START = /^\s*[[{]/
const JSON_MARKS = /["{}[\]]|,(?=\s|$)/g
const MARKDOWN_MARK = /[*`]|\]\(/

/** What a page shows for a text, where that differs from what is written. */
function asDrawn(text: string): unknown {
  const data = JSON_START.test(text) && REDRAWN_JSON.test(text) ? readArguments(text) : undefined
  if (data !== undefined || !text.includes('\\u')) return data
  return text
    .split('\n')
    .filter((line) => line.includes('\\u'))
    .map((line) => line.replace(UNICODE_ESCAPE, (_, code: string) => String.fromCharCode(parseInt(code, 16))))
    .join(' ')
    .replaceAll('\\u', ' ')
}

/** JSON within a string of JSON is still read, but no deeper, so that the text stays in proportion to its record. */
const MAX_JSON_LEVELS = 2

function collectText(value: unknown, parts: string[], level = 0): void {
  if (Array.isArray(value)) for (const item of value) collectText(item, parts, level)
  else if (isPlainObject(value)) {
    for (const [key, item] of Object.entries(value)) collectText([`${key}:`, item], parts, level)
  } else if (typeof value === 'string') {
    parts.push(withoutTerminalCodes(value))
    if (level < MAX_JSON_LEVELS) collectText(asDrawn(value), parts, level + 1)
  } else if (value !== null && value !== undefined) parts.push(String(value))
}

/** Text that is drawn as Markdown, and then its marked lines as they read. */
function markdown(text: unknown): unknown[] {
  const lines = typeof text === 'string' && MARKDOWN_MARK.test(text) ? text.split('\n') : []
  return [text, lines.filter((line) => MARKDOWN_MARK.test(line)).map(withoutMarkdown)]
}

function contentOfMessage({ role, content }: { role: string; content?: unknown }): unknown {
  return role === 'user' || role === 'tool' ? content : markdown(content)
}

function contentOfView([field, value]: [string, unknown]): unknown {
  return field === 'markdown' ? markdown(value) : { [field]: value }
}

function contentOfCalls(calls: ToolCall[] = []): unknown[] {
  return calls.map(({ function: { name, arguments: text } }) => [name, readArguments(text) ?? text])
}

function contentOf(record: EpisodeRecord, previous: PreviousRecord | undefined): unknown[] {
  if (record.kind === 'message') return [contentOfMessage(record)]
  if (record.kind !== 'model.call') {
    const { observation, info, view } = record
    const action = record.kind === 'environment.step' ? [record.action, record.arguments] : null
    return [action, observation, info, Object.entries(view ?? {}).map(contentOfView)]
  }
  // A request repeats earlier replies and results, and a match should lead to where they first stand.
  const unseen = new Set(unseenMessages(record, previous))
  const fresh = record.messages.filter(
    ({ role }, index) =>
      unseen.has(index) || (!record.reconstructed && role !== 'assistant' && role !== 'tool'),
  )
  return [
    fresh.map((message) => [contentOfMessage(message), contentOfCalls(message.tool_calls)]),
    markdown(record.reasoning),
    markdown(record.text),
    contentOfCalls(record.tool_calls),
  ]
}

function joinText(values: unknown[]): string {
  const parts: string[] = []
  collectText(values, parts)
  return parts.filter(Boolean).join(' ')
}

/** Without the record before it, a request's tool results are taken to stand nowhere else. */
export function textOfRecord(
  record: EpisodeRecord,
  previous: PreviousRecord = { kind: 'model.call', parent: record.parent },
): string {
  return joinText([contentOf(record, previous), record.error])
}

export function textOfValue(value: unknown): string {
  return joinText(markdown(value))
}

/** A query as folded, and, if it was copied from JSON on a page, without that JSON's marks. */
export function needlesOf(query: string): string[] {
  const typed = query.slice(0, MAX_QUERY_LENGTH)
  const needles = typed.includes('":') ? [typed, typed.replace(JSON_MARKS, '')] : [typed]
  return needles.map((needle) => foldForSearch(needle).trim())
}

export function textOfTask({ name, input, instructions, expected, metadata }: TaskPlan): string {
  return joinText([name, input ?? instructions, expected, metadata])
}

export function textOfVerifierResult({ feedback, evidence, error }: VerifierResult): string {
  return joinText([markdown(feedback), evidence, error])
}

/** A Harness's own answer or crash is in no record. */
export function textOfEnding({
  output,
  error_message,
  metadata,
}: Pick<ExecutionResult, 'output' | 'error_message' | 'metadata'>): string {
  return joinText([markdown(output), error_message, metadata])
}

export interface Excerpt {
  before: string
  match: string
  after: string
}

/** The first match with a little of the text around it, or null. */
export function findExcerpt(text: string, query: string): Excerpt | null {
  const plain = text.toWellFormed().normalize('NFC').replace(/\s+/g, ' ')
  const folded = foldForSearch(plain)
  const needle = needlesOf(query).find((each) => folded.includes(each)) ?? ''
  const start = folded.indexOf(needle)
  if (needle === '') return null
  // A few letters change length with their case, and then only the folded text has the match where it was found.
  const shown = folded.length === plain.length ? plain : folded
  const end = start + needle.length
  const from = Math.max(0, start - EXCERPT_MARGIN)
  return {
    before: (from > 0 ? '…' : '') + shown.slice(from, start).toWellFormed(),
    match: shown.slice(start, end),
    after:
      shown.slice(end, end + EXCERPT_MARGIN).toWellFormed() +
      (end + EXCERPT_MARGIN < shown.length ? '…' : ''),
  }
}
