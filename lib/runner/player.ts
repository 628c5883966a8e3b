import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { ExecutionResult, FailureCode, Receipt } from '@/lib/domain/trial/execution'
import type { AddArtifactStep, AppendRecordsStep, ExecutionKey, SetStatusStep } from '@/lib/domain/recorder'
import type { MediaArtifact } from '@/lib/formats/media/media-files'

/** One execution to play. */
export interface Assignment extends ExecutionKey {
  agent: string
  task: string
  /** Nothing else is being played, so if the process breaks down, this execution is the cause. */
  alone: boolean
  /** For a Trial that is carried over: no Agent plays, and these Verifiers score this evidence. */
  stored?: { evidence: string; records: EpisodeRecord[]; media: MediaArtifact[]; verifiers: string[] }
}

/** What an execution emits between its start and its finish, which are both the scheduler's to record. */
export type PlayStep = SetStatusStep | AppendRecordsStep | AddArtifactStep

export interface Played {
  result: ExecutionResult
  /** The part of the receipt that the plan cannot know. */
  measured: Pick<
    Receipt,
    | 'model'
    | 'started_at'
    | 'completed_at'
    | 'phases'
    | 'recording_ms'
    | 'trace_id'
    | 'service_version'
    | 'duration_ms'
  >
  /** The result is a copy of an old one, so its error calls for no retry and stops nothing. */
  settled?: true
}

/** Plays executions, in this process or another. One that fails or is cancelled still has a result. */
export interface Player {
  /** Awaited before each execution. Throws when no more can be played. */
  prepare(): Promise<void>
  play(assignment: Assignment, emit: (step: PlayStep) => void): Promise<Played>
}

type Status = Pick<ExecutionResult, 'status' | 'error_code' | 'error_message'>

export const CANCELLED: Status & Pick<ExecutionResult, 'stop_reason'> = {
  status: 'cancelled',
  error_code: null,
  error_message: null,
  stop_reason: null,
}

export function failedWith(
  code: FailureCode,
  message: string,
): Status & Pick<ExecutionResult, 'stop_reason'> {
  const stop_reason = code === 'harness_timeout' ? 'harness_timeout' : 'error'
  return { status: 'failed', error_code: code, error_message: message, stop_reason }
}
