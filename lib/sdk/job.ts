import type { ReuseSummary } from '@/lib/domain/job/reuse'
import type { JobStatus } from '@/lib/domain/job/status'
import type { Trial } from './trial'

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
  /** Only with `reuse`: which Trials were to be carried over, and why the others were played. */
  reuse?: ReuseSummary
  /** Its Job folder, if it was saved. */
  directory: string | null
}
