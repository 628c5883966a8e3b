import { asc } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import type { Store } from '../store'
import { inExecution } from '../episodes/in-execution'

export async function loadEpisode({ db }: Store, key: ExecutionKey): Promise<EpisodeRecord[]> {
  const rows = await db
    .select({ body: records.body })
    .from(records)
    .where(inExecution(key))
    .orderBy(asc(records.sequence))
  return rows.map(({ body }) => parseJson(body) as EpisodeRecord)
}
