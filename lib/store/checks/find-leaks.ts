import { and, asc, between, eq, sql } from 'drizzle-orm'
import { records } from '@/db/schema'
import { type LeakScan, scanForLeaks } from '@/lib/domain/checks/leak-scan'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/domain/values/json'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { Store } from '../store'
import { loadBodies } from '../episodes/read-records'
import { findExecution, stopIfAbandoned } from './subject'

const MAX_SCANNED_BYTES = 100e6
/** Small enough that the queries of the page itself get their turn between batches. */
const BATCH = { records: 500, bytes: 1e6 }

async function measureBatch(
  { db }: Store,
  { trial_id, execution_id }: ExecutionKey,
  after: number,
): Promise<{ to: number; bytes: number }> {
  const sizes = await db
    .select({ sequence: records.sequence, bytes: sql<number>`octet_length(${records.body})` })
    .from(records)
    .where(
      and(
        eq(records.trial_id, trial_id),
        eq(records.execution_id, execution_id),
        between(records.sequence, after + 1, after + BATCH.records),
      ),
    )
    .orderBy(asc(records.sequence))
  const batch = { to: after, bytes: 0 }
  for (const { sequence, bytes } of sizes) {
    if (batch.bytes >= BATCH.bytes) break
    batch.to = sequence
    batch.bytes += bytes
  }
  return batch
}

async function* streamRecords(
  store: Store,
  key: ExecutionKey,
  signal?: AbortSignal,
): AsyncGenerator<EpisodeRecord> {
  for (let after = 0, read = 0; read < MAX_SCANNED_BYTES;) {
    stopIfAbandoned(signal)
    const { to, bytes } = await measureBatch(store, key, after)
    if (to === after) return
    for (const body of await loadBodies(store, key, { from: after + 1, to }))
      yield parseJson(body) as EpisodeRecord
    after = to
    read += bytes
  }
}

export async function findLeaks(store: Store, key: ExecutionKey, signal?: AbortSignal): Promise<LeakScan> {
  const { trial, job, task, agent } = (await findExecution(store, key)).detail
  return scanForLeaks({
    task,
    agent,
    isImport: job.plan.origin.kind === 'import',
    readRecords: () => streamRecords(store, { ...key, trial_id: trial.id }, signal),
  })
}
