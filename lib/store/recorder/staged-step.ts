import type { records } from '@/db/schema'
import type { Artifact } from '@/lib/domain/trial/artifact'
import type { ExecutionKey, Step } from '@/lib/domain/recorder'

export interface StagedRecords extends ExecutionKey {
  type: 'append_records'
  rows: Omit<typeof records.$inferInsert, keyof ExecutionKey | 'job_id'>[]
}

export interface StagedArtifact extends ExecutionKey, Artifact {
  type: 'add_artifact'
}

/** A step that is ready for the database: its records are text, and its bytes are named by their digest. */
export type StagedStep =
  Exclude<Step, { type: 'append_records' | 'add_artifact' }> | StagedRecords | StagedArtifact

export type StagedExecutionStep = Extract<StagedStep, ExecutionKey>
