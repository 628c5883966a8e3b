import { desc } from 'drizzle-orm'
import { logChunks, records } from '@/db/schema'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { TrialbookError } from '@/lib/domain/errors'
import { parseJson } from '@/lib/domain/values/json'
import { type ExecutionKey, recordAll } from '@/lib/domain/recorder'
import type { WorkerEvent } from '@/lib/formats/plural/worker-api/bodies'
import {
  type EpisodeEvent,
  isEpisodeEvent,
  sourceSequenceOf,
  sourceSequenceOfRecord,
  toLogChunk,
  toRecord,
} from '@/lib/formats/plural/worker-api/events'
import { groupBy } from '@/lib/results/group'
import { loadEpisode } from '../export/episode'
import { lockJob } from '../recorder/locked-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { inExecution } from '../episodes/in-execution'
import { checkStarted, findExecution, isFinished } from './hosted-execution'
import { signOfLife } from './published-job'

async function loadLastRecord({ db }: Store, key: ExecutionKey): Promise<EpisodeRecord | null> {
  const [row] = await db
    .select({ body: records.body })
    .from(records)
    .where(inExecution(key))
    .orderBy(desc(records.sequence))
    .limit(1)
  return row ? (parseJson(row.body) as EpisodeRecord) : null
}

async function newRecords(store: Store, key: ExecutionKey, events: EpisodeEvent[]): Promise<EpisodeRecord[]> {
  const last = await loadLastRecord(store, key)
  const isNew = (event: EpisodeEvent): boolean =>
    !last || sourceSequenceOf(event) > sourceSequenceOfRecord(last)
  const earlier = events.filter((event) => !isNew(event))
  const stored = new Set(
    earlier.length > 0 ? (await loadEpisode(store, key)).map(sourceSequenceOfRecord) : [],
  )
  const late = earlier.find((event) => !stored.has(sourceSequenceOf(event)))
  if (late) throw new TrialbookError('conflict', `The event "${late.ingest_key}" came after a later one.`)
  return [...new Map(events.filter(isNew).map((event) => [sourceSequenceOf(event), event]))]
    .sort(([one], [other]) => one - other)
    .map(([, event], index) => toRecord(event, (last?.sequence ?? 0) + index + 1))
}

/** Repeats are ignored, as is all that comes for an execution that has ended. */
export async function addEvents(store: Store, events: readonly WorkerEvent[]): Promise<void> {
  const groups = [...groupBy(events, (event) => event.execution_id)]
  const jobIds = new Set<string>()
  for (const [id] of groups) jobIds.add((await findExecution(store, id)).job.id)
  await store.db.transaction(async (db) => {
    const locked = { ...store, db }
    for (const jobId of [...jobIds].sort()) await lockJob(db, store.projectId, jobId)
    for (const [id, group] of groups) {
      const execution = await findExecution(locked, id)
      const { key, job } = execution
      checkStarted(execution)
      if (isFinished(execution)) continue
      const chunks = group
        .filter(({ kind }) => kind === 'log')
        .map((event) => ({ ...key, ...toLogChunk(event) }))
      if (chunks.length > 0) await db.insert(logChunks).values(chunks).onConflictDoNothing()
      const added = await newRecords(locked, key, group.filter(isEpisodeEvent))
      await recordAll(createStoreRecorder(locked, job.id), [
        { type: 'append_records', ...key, records: added },
        signOfLife(job.run),
      ])
    }
  })
}
