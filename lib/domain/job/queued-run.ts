import type { JobEnding } from './status'
import type { Overrides } from './overrides'

/** All that a worker needs beside the Job's plan. */
export interface QueuedRun {
  /** Relative to the evals directory, with forward slashes. */
  eval_file: string
  overrides: Overrides
  retries: number
  /** Over all workers. */
  concurrency: number
  max_spend_usd: number | null
}

/** A run is to end early, and the executions in flight are to be cancelled. */
export interface Halt {
  ending: Extract<JobEnding, 'cancelled' | 'stopped'>
  reason: string | null
}

/** A worker that has been silent for this long is taken for dead, and its Trials go to others. */
export const WORKER_SILENCE_SECONDS = 15

/** Why no worker is taking a queued Job. */
export type HoldUp = { cause: 'no_worker' } | { cause: 'declined'; reasons: string[] }

export const START_WORKER_COMMAND = 'npx trialbook worker --evals DIR'

export function explainHoldUp({ cause }: HoldUp): string {
  return cause === 'no_worker'
    ? 'No worker is taking this Job, because none is running. It goes on as soon as one starts:'
    : 'No worker is taking this Job, because every one has declined it. Give one the eval as it was when the Job began, or cancel the Job.'
}
