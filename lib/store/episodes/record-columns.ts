import crc32 from 'crc-32'
import type { records } from '@/db/schema'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { stringifyJson } from '@/lib/values/json'
import { textOfRecord } from '@/lib/viewing/search'
import { foldForSearch } from '@/lib/viewing/search-query'
import type { PreviousRecord } from '@/lib/viewing/timeline'

type DerivedColumns = Pick<
  typeof records.$inferSelect,
  | 'has_error'
  | 'reward'
  | 'search_text'
  | 'started_ms'
  | 'duration_ms'
  | 'tokens'
  | 'action_digest'
  | 'action_failed'
>

function tokensIn(record: EpisodeRecord): number | null {
  if (record.kind !== 'model.call') return null
  const { input_tokens, output_tokens } = record.usage
  return input_tokens === null && output_tokens === null ? null : (input_tokens ?? 0) + (output_tokens ?? 0)
}

/** Of a step, or of all the tool calls of a reply. */
function digestOfAction(record: EpisodeRecord): number | null {
  if (record.kind === 'environment.step')
    return record.action ? crc32.str(stringifyJson([record.action, record.arguments])) : null
  if (record.kind !== 'model.call' || record.tool_calls.length === 0) return null
  return crc32.str(stringifyJson(record.tool_calls.map((call) => call.function)))
}

/** Most sources mark no tool's error, and most tools begin one with this word. */
function readsAsError(result: unknown): boolean {
  return typeof result === 'string' && /^error\b/i.test(result)
}

/** Of a step, or of the tool's result that a model call answers. Null for any other record. */
function hasActionFailed(record: EpisodeRecord): boolean | null {
  if (record.kind === 'environment.step') return record.error !== null || readsAsError(record.observation)
  const last = record.kind === 'model.call' && record.messages.at(-1)
  return last && last.role === 'tool' ? last.is_error === true || readsAsError(last.content) : null
}

/** What searches, outlines and habits read in place of a record's body. */
export function deriveColumns(record: EpisodeRecord, previous: PreviousRecord | undefined): DerivedColumns {
  return {
    has_error: record.error !== null,
    reward: record.kind === 'environment.step' ? record.reward : null,
    search_text: foldForSearch(textOfRecord(record, previous)),
    started_ms: record.started_at === null ? null : Date.parse(record.started_at),
    duration_ms: record.parent === undefined ? record.duration_ms : null,
    tokens: tokensIn(record),
    action_digest: digestOfAction(record),
    action_failed: hasActionFailed(record),
  }
}
