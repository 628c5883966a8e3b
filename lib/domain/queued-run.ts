import type { JobEnding } from './job-status'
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
