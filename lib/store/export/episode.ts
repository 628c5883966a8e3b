import { and, asc, eq } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/domain/values/json'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { Store } from '../store'

export async function loadEpisode(
  { db }: Store,
  { trial_id, execution_id }: ExecutionKey,
): Promise<EpisodeRecord[]> {
  const rows = await db
    .select({ body: records.body })
    .from(records)
    .where(and(eq(records.trial_id, trial_id), eq(records.execution_id, execution_id)))
    .orderBy(asc(records.sequence))
  return rows.map(({ body }) => parseJson(body) as EpisodeRecord)
}
