import { TrialbookError } from '@/lib/domain/errors'
import { type ExecutionKey, recordAll } from '@/lib/domain/recorder'
import { artifactPathSchema } from '@/lib/domain/trial/artifact'
import { type EpisodeRecord, episodeRecordSchema } from '@/lib/domain/trial/episode'
import { checkShape, invalidAt } from '@/lib/formats/files/parse'
import { completeRow } from '@/lib/formats/plural/episode-row'
import { groupBy } from '@/lib/results/group'
import { loadEpisode } from '@/lib/store/export/episode'
import {
  addLogChunks,
  checkStarted,
  findExecution,
  isFinished,
  loadLastRecord,
} from '@/lib/store/publish/hosted-execution'
import { heartbeatNow } from '@/lib/store/publish/published-job'
import { lockJob } from '@/lib/store/recorder/locked-job'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import type { Store } from '@/lib/store/store'
import { ordinalSchema } from '@/lib/values/scalars'
import type { WorkerEvent } from './bodies'

const RECORD_KINDS = {
  observation: 'environment.reset',
  action: 'environment.step',
  model_call: 'model.call',
}

type EpisodeEvent = WorkerEvent & { kind: keyof typeof RECORD_KINDS }

interface LogChunk {
  file: string
  first_line: number
  chunk: string
}

function placeOf({ ingest_key }: WorkerEvent): string {
  return `The event "${ingest_key}"`
}

function isEpisodeEvent(event: WorkerEvent): event is EpisodeEvent {
  return event.kind !== 'log'
}

function sourceSequenceOf(event: EpisodeEvent): number {
  const digits = /:episode:(\d{1,9})$/.exec(event.ingest_key)?.[1]
  const sequence = digits ? Number(digits) : event.source_sequence
  if (typeof sequence === 'number') return sequence
  throw invalidAt(placeOf(event), 'it has no source_sequence.')
}

/** The client's numbers may have gaps and ours may not, so the record keeps the client's as `source_sequence`. */
function toRecord(event: EpisodeEvent, sequence: number): EpisodeRecord {
  const { payload, kind, turn, timestamp: started_at, ended_at } = event
  const source = sourceSequenceOf(event)
  const source_sequence = source === sequence ? undefined : source
  const row = { ...payload, kind: RECORD_KINDS[kind], turn, started_at, ended_at, source_sequence }
  return checkShape(episodeRecordSchema, completeRow(row, sequence), () => placeOf(event))
}

function sourceSequenceOfRecord(record: EpisodeRecord): number {
  return Number(record.source_sequence ?? record.sequence)
}

function toLogChunk(event: WorkerEvent): LogChunk {
  const [, name, line] = /:log:(.+):(\d+)$/.exec(event.ingest_key) ?? []
  const { chunk } = event.payload
  if (!name || typeof chunk !== 'string')
    throw invalidAt(
      placeOf(event),
      'a log needs the key EXECUTION:log:FILE:FIRST_LINE and text in payload.chunk.',
    )
  return {
    file: checkShape(artifactPathSchema, `logs/${name}`, () => placeOf(event)),
    first_line: checkShape(ordinalSchema, Number(line), () => placeOf(event)),
    chunk,
  }
}

/** A chunk is whole lines, with or without the last one's end. */
export function joinLog(chunks: readonly LogChunk[]): string {
  return chunks.map(({ chunk }) => (chunk.endsWith('\n') ? chunk : `${chunk}\n`)).join('')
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
      await addLogChunks(locked, chunks)
      const added = await newRecords(locked, key, group.filter(isEpisodeEvent))
      await recordAll(createStoreRecorder(locked, job.id), [
        { type: 'append_records', ...key, records: added },
        heartbeatNow(job.run),
      ])
    }
  })
}
