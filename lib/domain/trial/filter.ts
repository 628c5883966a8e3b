import type { Outcome, Verdict } from '../scoring/assessment'
import type { FailureCode, StopReason } from './execution'

/** Narrows a Job's Trials to those that match every part given. The keys are those of the Job page's URL. */
export interface TrialFilter {
  agent?: string | null
  task?: string | null
  /** One of its Task's tags. */
  tag?: string | null
  verdict?: Verdict | null
  outcome?: Outcome | null
  stop?: StopReason | null
  error?: FailureCode | null
  /** The name of a Verifier that the selected execution did not pass. */
  failing?: string | null
  retried?: boolean | null
  /** Awaits review. */
  awaiting?: boolean | null
  /** A judge saw only part of the evidence. */
  partly_judged?: boolean | null
  /** Bounds on the score, both included. A Trial without a score is within none. */
  min?: number | null
  max?: number | null
  /** Text in a record or in a Verifier's feedback, of any execution. */
  q?: string | null
}

export type SortKey = 'score' | 'cost' | 'latency'

/** Lowest first, or highest first after a minus sign. A Trial without the figure comes last either way. */
export const TRIAL_SORTS = ['score', '-score', 'cost', '-cost', 'latency', '-latency'] as const

/** Without a sort, Trials come in the order planned. */
export interface TrialQuery extends TrialFilter {
  sort?: (typeof TRIAL_SORTS)[number] | null
}

export const TASK_ORDERS = ['lowest', 'disagreement'] as const
export type TaskOrder = (typeof TASK_ORDERS)[number]

/** Narrows and orders the rows of a Job's grid. */
export interface TaskQuery {
  /** Part of a Task's name. */
  named?: string | null
  tag?: string | null
  order?: TaskOrder | null
}

export function searchedText({ q }: TrialFilter): string | null {
  return q?.trim() || null
}
