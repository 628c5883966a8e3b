import type { records } from '@/db/schema'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { foldForSearch, textOfRecord } from '@/lib/viewing/search'
import type { PreviousRecord } from '@/lib/viewing/timeline'

type DerivedColumns = Pick<
  typeof records.$inferSelect,
  'has_error' | 'reward' | 'search_text' | 'started_ms' | 'duration_ms' | 'tokens'
>

function tokensIn(record: EpisodeRecord): number | null {
  if (record.kind !== 'model.call') return null
  const { input_tokens, output_tokens } = record.usage
  return input_tokens === null && output_tokens === null ? null : (input_tokens ?? 0) + (output_tokens ?? 0)
}

/** What searches and outlines read in place of a record's body. */
export function deriveColumns(record: EpisodeRecord, previous: PreviousRecord | undefined): DerivedColumns {
  return {
    has_error: record.error !== null,
    reward: record.kind === 'environment.step' ? record.reward : null,
    search_text: foldForSearch(textOfRecord(record, previous)),
    started_ms: record.started_at === null ? null : Date.parse(record.started_at),
    duration_ms: record.parent === undefined ? record.duration_ms : null,
    tokens: tokensIn(record),
  }
}
