import { artifactPathSchema } from '@/lib/domain/trial/artifact'
import { type EpisodeRecord, episodeRecordSchema } from '@/lib/domain/trial/episode'
import { ordinalSchema } from '@/lib/domain/values/scalars'
import { checkShape, invalidAt } from '../../files/parse'
import { completeRow } from '../episode-row'
import type { WorkerEvent } from './bodies'

const RECORD_KINDS = {
  observation: 'environment.reset',
  action: 'environment.step',
  model_call: 'model.call',
}

export type EpisodeEvent = WorkerEvent & { kind: keyof typeof RECORD_KINDS }

interface LogChunk {
  file: string
  first_line: number
  chunk: string
}

function placeOf({ ingest_key }: WorkerEvent): string {
  return `The event "${ingest_key}"`
}

export function isEpisodeEvent(event: WorkerEvent): event is EpisodeEvent {
  return event.kind !== 'log'
}

export function sourceSequenceOf(event: EpisodeEvent): number {
  const digits = /:episode:(\d{1,9})$/.exec(event.ingest_key)?.[1]
  const sequence = digits ? Number(digits) : event.source_sequence
  if (typeof sequence === 'number') return sequence
  throw invalidAt(placeOf(event), 'it has no source_sequence.')
}

/** Some records give no event, and ours have no gaps, so a record keeps the client's number where that differs. */
export function toRecord(event: EpisodeEvent, sequence: number): EpisodeRecord {
  const { payload, kind, turn, timestamp: started_at, ended_at } = event
  const source = sourceSequenceOf(event)
  const source_sequence = source === sequence ? undefined : source
  const row = { ...payload, kind: RECORD_KINDS[kind], turn, started_at, ended_at, source_sequence }
  return checkShape(episodeRecordSchema, completeRow(row, sequence), () => placeOf(event))
}

export function sourceSequenceOfRecord(record: EpisodeRecord): number {
  return Number(record.source_sequence ?? record.sequence)
}

export function toLogChunk(event: WorkerEvent): LogChunk {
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
