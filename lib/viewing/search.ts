import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { readArguments } from '@/lib/domain/trial/tool-arguments'
import { isPlainObject } from '@/lib/values/json'

export const MAX_QUERY_LENGTH = 200
const EXCERPT_MARGIN = 60
/** Replacing every lone space with itself too would cut a text into its words. */
const NOT_ONE_SPACE = /\s{2,}|[^\S ]/g

/**
 * Text and query are both folded here, because a database's idea of case depends on its locale.
 * A final sigma is the one letter whose lower case depends on its neighbours.
 */
export function foldForSearch(text: string): string {
  return text.toWellFormed().normalize('NFC').toLowerCase().replaceAll('ς', 'σ').replace(NOT_ONE_SPACE, ' ')
}

function collectText(value: unknown, parts: string[]): void {
  if (Array.isArray(value)) for (const item of value) collectText(item, parts)
  else if (isPlainObject(value)) {
    for (const [key, item] of Object.entries(value)) collectText([`${key}:`, item], parts)
  } else if (value !== null && value !== undefined) parts.push(String(value))
}

function contentOf(record: EpisodeRecord): unknown[] {
  if (record.kind === 'message') return [record.content]
  if (record.kind === 'environment.reset') return [record.observation]
  if (record.kind === 'environment.step') return [record.action, record.arguments, record.observation]
  // A request repeats earlier replies and results, and a match should lead to where they first stand.
  const fresh = record.reconstructed
    ? []
    : record.messages.filter(({ role }) => role !== 'assistant' && role !== 'tool')
  const calls = record.tool_calls.map(({ function: { name, arguments: text } }) => [
    name,
    readArguments(text) ?? text,
  ])
  return [fresh.map(({ content }) => content), record.reasoning, record.text, calls]
}

function joinText(values: unknown[]): string {
  const parts: string[] = []
  collectText(values, parts)
  return parts.filter(Boolean).join(' ')
}

/** All that was said, done and seen in a record, without JSON's quoting. */
export function textOfRecord(record: EpisodeRecord): string {
  return joinText([contentOf(record), record.error])
}

export function textOfVerifierResult({ feedback, evidence, error }: VerifierResult): string {
  return joinText([feedback, evidence, error])
}

/** A Harness's own answer or crash is in no record. */
export function textOfEnding({
  output,
  error_message,
}: Pick<ExecutionResult, 'output' | 'error_message'>): string {
  return joinText([output, error_message])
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
  const needle = foldForSearch(query).trim()
  const start = folded.indexOf(needle)
  if (needle === '' || start < 0) return null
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
