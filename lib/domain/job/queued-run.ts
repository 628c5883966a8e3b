import type { FinishJobStep } from '../recorder'
import type { Overrides } from './overrides'

/** How a Job is played, beside its plan. A resume or a rerun keeps these, and may change only the cap. */
export interface RunSettings {
  overrides: Overrides
  retries: number
  max_spend_usd: number | null
}

/** All that a worker needs beside the Job's plan. */
export interface QueuedRun extends RunSettings {
  /** Relative to the evals directory, with forward slashes. Empty for a scan. */
  eval_file: string
  /** The server's own. A worker has its own copy, but a rerun from a terminal looks here. */
  evals_directory?: string
  /** Over all workers. */
  concurrency: number
  /** This run is a resume that was told to go on, whatever became of its Agents' unpinned files. */
  same_agents?: boolean
}

/** A run is to end early, and the executions in flight are to be cancelled. */
export type Halt = Pick<FinishJobStep, 'ending' | 'reason' | 'cause'>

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
