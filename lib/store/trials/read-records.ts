import { and, asc, between, eq } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { EpisodeRecord } from '@/lib/domain/episode'
import { TrialbookError } from '@/lib/domain/errors'
import { parseJson } from '@/lib/domain/json'
import type { ExecutionKey } from '@/lib/domain/recorder'
import {
  RECORDS_PER_PAGE,
  type SequenceRange,
  type TimelineEntry,
  toTimelineEntry,
} from '@/lib/domain/timeline'
import type { Store } from '../store'
import { findTrial } from './trial-row'

export async function loadBodies(
  store: Store,
  key: ExecutionKey,
  { from, to }: SequenceRange,
): Promise<string[]> {
  const trial = await findTrial(store, key.trial_id)
  const rows = await store.db
    .select({ body: records.body })
    .from(records)
    .where(
      and(
        eq(records.trial_id, trial.id),
        eq(records.execution_id, key.execution_id),
        between(records.sequence, from, to),
      ),
    )
    .orderBy(asc(records.sequence))
  return rows.map(({ body }) => body)
}

/** At most a page of an episode, with very large fields cut. */
export async function listTimelineEntries(
  store: Store,
  key: ExecutionKey,
  { from, to }: SequenceRange,
): Promise<TimelineEntry[]> {
  // The record before the page tells whether its first one opens a turn.
  const bodies = await loadBodies(store, key, {
    from: from - 1,
    to: Math.min(to, from + RECORDS_PER_PAGE - 1),
  })
  const read = bodies.map((body) => ({
    record: parseJson(body) as EpisodeRecord,
    bytes: Buffer.byteLength(body),
  }))
  return read.flatMap(({ record, bytes }, index) =>
    record.sequence < from ? [] : [toTimelineEntry(record, { previous: read[index - 1]?.record, bytes })],
  )
}

/** One whole record, as the JSON text that was stored. */
export async function getRecordJson(store: Store, key: ExecutionKey, sequence: number): Promise<string> {
  const [body] = await loadBodies(store, key, { from: sequence, to: sequence })
  if (body === undefined) {
    throw new TrialbookError('not_found', `Execution ${key.execution_id} has no record ${sequence}.`)
  }
  return body
}
