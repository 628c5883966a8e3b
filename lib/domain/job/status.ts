import { z } from 'zod'
import { isUnderWay, TRIAL_STATUSES, type TrialStatus } from '../trial/status'

export const JOB_STATUSES = ['running', 'awaiting_review', 'cancelled', 'failed', 'succeeded'] as const
export type JobStatus = (typeof JOB_STATUSES)[number]

/**
 * How a run of a Job ended. `stopped` is the runner's own decision, such as on a refused key.
 * `interrupted` is a source's word that the run never ended and that nobody is running it.
 */
export const jobEndingSchema = z.enum(['completed', 'cancelled', 'stopped', 'interrupted'])
export type JobEnding = z.infer<typeof jobEndingSchema>

export type StatusCounts = Partial<Record<TrialStatus, number>>

export const HEARTBEAT_INTERVAL_MS = 5_000
const HEARTBEAT_EXPIRY_MS = 30_000

/** These endings cancel the Trials that have yet to start. */
export function endsEarly(ending: JobEnding | null): boolean {
  return ending === 'cancelled' || ending === 'stopped'
}

export function deriveJobStatus(ending: JobEnding | null, counts: StatusCounts): JobStatus {
  if (ending === null || ending === 'interrupted') return 'running'
  if (counts.awaiting_review) return 'awaiting_review'
  if (ending === 'cancelled') return 'cancelled'
  return counts.succeeded ? 'succeeded' : 'failed'
}

interface RunSigns {
  ending: JobEnding | null
  heartbeatAt: string | null
  /** True only when the runner was on this machine and its process no longer exists. */
  processGone: boolean
}

export function isInterrupted({ ending, heartbeatAt, processGone }: RunSigns, now: number): boolean {
  if (ending !== null) return ending === 'interrupted'
  return processGone || heartbeatAt === null || now - Date.parse(heartbeatAt) > HEARTBEAT_EXPIRY_MS
}

export function isBeingRun({ status, interrupted }: { status: JobStatus; interrupted: boolean }): boolean {
  return status === 'running' && !interrupted
}

export function wasPlayed(status: TrialStatus): boolean {
  return status !== 'cancelled' && !isUnderWay(status)
}

/** How many Trials were played to an end, whatever came of it. */
export function countPlayed(counts: StatusCounts): number {
  return TRIAL_STATUSES.filter(wasPlayed).reduce((sum, status) => sum + (counts[status] ?? 0), 0)
}
