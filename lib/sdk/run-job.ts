import { type HostedTracker, startTracking } from '@/lib/client/tracker'
import type { Eval } from '@/lib/contracts/eval'
import { TrialbookError } from '@/lib/domain/errors'
import { callerOf } from './caller'
import * as exports from './exports'
import type { Job } from './job'

/** Each does what the flag of `trialbook run` does. */
export interface RunJobOptions {
  models?: string[]
  agents?: string[]
  tasks?: string[]
  taskTags?: string[]
  attempts?: number
  concurrency?: number
  retries?: number
  /** The Job whose unchanged Trials are carried over: its id, `latest`, `latest:TAG` or its `directory`. */
  reuse?: string
  /** False writes no Job folder. */
  save?: boolean
  /** Where the Job folder goes. `TRIALBOOK_HOME`, or `.trialbook`, by default. */
  home?: string
  /** Aborting it cancels the Job, which is still returned. */
  signal?: AbortSignal
  /** Reports the Job to a hosted project while it runs. */
  tracker?: HostedTracker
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
  const { runInProcess } = await import('./in-process/run-in-process')
  if (tracker && options.save === false)
    throw new TrialbookError('usage', 'A tracker reads the Job folder, so it cannot go with `save: false`.')
  try {
    return await runInProcess(
      {
        source,
        caller,
        sdk: { ...exports, runJob },
        onFolder: (directory) => tracker && startTracking(tracker, directory),
      },
      options,
    )
  } finally {
    await tracker?.finish()
  }
}
