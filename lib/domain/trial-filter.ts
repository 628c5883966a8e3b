import type { Verdict } from './assessment'
import type { StopReason } from './execution'

/** Narrows a Job's Trials to those that match every part given. The keys are those of the Job page's URL. */
export interface TrialFilter {
  agent?: string | null
  task?: string | null
  verdict?: Verdict | null
  stop?: StopReason | null
  retried?: boolean | null
}
