import { asc, between, sql } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import type { Store } from '../store'
import { inExecution } from './in-execution'
import { loadBodies } from './read-records'

/** Small, so that the page's own queries can run between batches. */
const BATCH = { records: 500, bytes: 1e6 }

/** Sizes are read first, so that a batch of very large records is a short one. */
async function measureBatch(
  { db }: Store,
  key: ExecutionKey,
  after: number,
): Promise<{ to: number; bytes: number }> {
  const sizes = await db
    .select({ sequence: records.sequence, bytes: sql<number>`octet_length(${records.body})` })
    .from(records)
    .where(inExecution(key, between(records.sequence, after + 1, after + BATCH.records)))
    .orderBy(asc(records.sequence))
  const batch = { to: after, bytes: 0 }
  for (const { sequence, bytes } of sizes) {
    if (batch.bytes >= BATCH.bytes) break
    batch.to = sequence
    batch.bytes += bytes
  }
  return batch
}

interface StreamOptions {
  /** No batch is begun once this much has been read. */
  maxBytes?: number
  /** May throw, to stop the reading. */
  beforeBatch?: () => void
}

/** An episode in order, with only a batch of it in memory. */
export async function* streamRecords(
  store: Store,
  key: ExecutionKey,
  { maxBytes = Infinity, beforeBatch }: StreamOptions = {},
): AsyncGenerator<EpisodeRecord> {
  for (let after = 0, read = 0; read < maxBytes;) {
    beforeBatch?.()
    const { to, bytes } = await measureBatch(store, key, after)
    if (to === after) return
    for (const body of await loadBodies(store, key, { from: after + 1, to }))
      yield parseJson(body) as EpisodeRecord
    after = to
    read += bytes
  }
}
