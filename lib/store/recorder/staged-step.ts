import { readFileSync, statSync } from 'node:fs'
import type { records } from '@/db/schema'
import type { AddArtifactStep, AppendRecordsStep, ExecutionKey, Step } from '@/lib/domain/recorder'
import { type Artifact, type ArtifactContent, isFile } from '@/lib/domain/trial/artifact'
import { stringifyJson } from '@/lib/values/json'
import type { PreviousRecord } from '@/lib/viewing/timeline'
import type { StoredBlob } from '../blobs'
import { deriveColumns } from '../episodes/record-columns'

interface StagedRecords extends ExecutionKey {
  type: 'append_records'
  rows: Omit<typeof records.$inferInsert, keyof ExecutionKey | 'job_id'>[]
}

export interface StagedArtifact extends ExecutionKey, Artifact {
  type: 'add_artifact'
  /** Its bytes, where they go into the database. */
  smallText?: Uint8Array
}

/** A step that is ready for the database: its records are text, and its bytes are named by their digest. */
export type StagedStep =
  Exclude<Step, { type: 'append_records' | 'add_artifact' }> | StagedRecords | StagedArtifact

export type StagedExecutionStep = Extract<StagedStep, ExecutionKey>

const MAX_FILE_BYTES_IN_MEMORY = 1_000_000

/** A small file is read at once, so that it may change or go before its blob is stored. */
export function takeContent(content: ArtifactContent): ArtifactContent {
  const isSmall = isFile(content) && statSync(content.file).size <= MAX_FILE_BYTES_IN_MEMORY
  return isSmall ? readFileSync(content.file) : content
}

export function stageArtifact(
  { type, trial_id, execution_id, path, role, media_type }: AddArtifactStep,
  { sha256, size }: StoredBlob,
): StagedArtifact {
  return { type, trial_id, execution_id, path, role, media_type, sha256, size }
}

/** `previous` is the record before the step's first, where that is known. */
export function stageRecords(
  { type, trial_id, execution_id, records }: AppendRecordsStep,
  previous?: PreviousRecord,
): StagedRecords {
  const rows = records.map((record, index) => ({
    sequence: record.sequence,
    kind: record.kind,
    turn: record.turn,
    ...deriveColumns(record, records[index - 1] ?? previous),
    body: stringifyJson(record),
  }))
  return { type, trial_id, execution_id, rows }
}
