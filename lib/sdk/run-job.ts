import { type HostedTracker, startTracking } from '@/lib/client/tracker'
import { TrialbookError } from '@/lib/domain/errors'
import type { JobStatus } from '@/lib/domain/job/status'
import { callerOf } from './caller'
import type { Eval } from './eval'
import type { Trial } from './trial'

/** Each does what the flag of `trialbook run` does. */
export interface RunJobOptions {
  models?: string[]
  agents?: string[]
  tasks?: string[]
  attempts?: number
  concurrency?: number
  retries?: number
  /** False writes no Job folder. */
  save?: boolean
  /** Where the Job folder goes. `TRIALBOOK_HOME`, or `.trialbook`, by default. */
  home?: string
  /** Aborting it cancels the Job, which is still returned. */
  signal?: AbortSignal
  /** Reports the Job to a hosted project while it runs. */
  tracker?: HostedTracker
}

export interface Job<Input = unknown, Expected = unknown, State = unknown> {
  id: string
  name: string
  status: JobStatus
  /** Not every planned Trial was played, so the Agents' figures are not the whole Job's. */
  partial: boolean
  /** Why it ended early, such as a key that was refused. */
  endingReason: string | null
  /** Every Trial passed. */
  passed: boolean
  agents: {
    name: string
    /** The mean over the Tasks that have a value, with its 95% interval. */
    score: number | null
    interval: readonly [number, number] | null
    /** Passed, of the Trials that passed or failed, Task by Task as the score is. */
    passRate: number | null
    tasks: number
  }[]
  trials: Trial<Input, Expected, State>[]
  /** Its Job folder, if it was saved. */
  directory: string | null
}

/**
 * Runs an eval in this process, where a time limit cannot stop code that never yields. Give a file, whose path
 * starts from the file that calls this, for a Job that can be compared and rerun: a definition has no source to pin.
 */
export function runJob<Input, Expected, State, Observation, Snapshot, Schemas, Shared>(
  definition: Eval<Input, Expected, State, Observation, Snapshot, Schemas, Shared>,
  options?: RunJobOptions,
): Promise<Job<Input, Expected, Snapshot>>
export function runJob(file: string | URL, options?: RunJobOptions): Promise<Job>
export async function runJob(source: unknown, { tracker, ...options }: RunJobOptions = {}): Promise<Job> {
  const caller = callerOf(runJob)
  const { runInProcess } = await import('@/lib/runner/in-process/run-in-process')
  if (tracker && options.save === false)
    throw new TrialbookError('usage', 'A tracker reads the Job folder, so it cannot go with `save: false`.')
  try {
    return await runInProcess(
      source,
      caller,
      options,
      (directory) => tracker && startTracking(tracker, directory),
    )
  } finally {
    await tracker?.finish()
  }
}
