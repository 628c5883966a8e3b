import { and, asc, eq, sql } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import type { Store } from '../store'
import { deriveColumns } from './record-columns'

const ROWS_AT_ONCE = 100

/**
 * Works out the columns of the records that an earlier release stored, in one Job or in every project. SQL cannot fold text as
 * a search does, so no migration could. Each batch is a short statement, and it may be stopped after any.
 */
export async function updateOutdatedRecords(
  { db }: Pick<Store, 'db'>,
  { stop, jobId }: { stop?: AbortSignal; jobId?: string } = {},
): Promise<void> {
  const { trial_id, execution_id, sequence, body, search_text } = records
  let previous: EpisodeRecord | undefined
  while (!stop?.aborted) {
    const rows = await db
      .select({ trial_id, execution_id, body })
      .from(records)
      .where(and(sql`${records.is_outdated}`, jobId ? eq(records.job_id, jobId) : undefined))
      .orderBy(asc(trial_id), asc(execution_id), asc(sequence))
      .limit(ROWS_AT_ONCE)
    if (rows.length === 0) return
    const values = rows.map((row) => {
      const record = parseJson(row.body) as EpisodeRecord
      const made = deriveColumns(record, previous?.sequence === record.sequence - 1 ? previous : undefined)
      previous = record
      return sql`(${row.trial_id}, ${row.execution_id}::int, ${record.sequence}::int,
        ${sql.param(made.search_text, search_text)}, ${made.started_ms}::float8, ${made.duration_ms}::float8,
        ${made.tokens}::float8, ${made.action_digest}::int, ${made.action_failed}::boolean)`
    })
    await db.execute(sql`update ${records}
      set search_text = made.text, started_ms = made.started, duration_ms = made.duration, tokens = made.tokens,
        action_digest = made.digest, action_failed = made.failed, is_outdated = false
      from (values ${sql.join(values, sql`, `)}) 
        as made (trial, execution, place, text, started, duration, tokens, digest, failed)
      where (${trial_id}, ${execution_id}, ${sequence}) = (made.trial, made.execution, made.place)`)
  }
}
