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
  /** The id of one of the Job's causes of failure. */
  cause?: string | null
  /** The name of a label that it has. */
  label?: string | null
  retried?: boolean | null
  /** Awaits review. */
  awaiting?: boolean | null
  /** A judge saw only part of the evidence. */
  partly_judged?: boolean | null
  /** Its Task's Trials did not end alike: one passed and another failed or, with no pass mark, their scores differ. */
  disagree?: boolean | null
  /** Bounds on the score, both included. A Trial without a score is within none. */
  min?: number | null
  max?: number | null
  /** Text in its Task's name, input, answer key or metadata, or in a record, feedback or the ending of any execution. */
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

/** Narrows and orders a list of Tasks, to those with a Trial that matches. */
export interface TaskQuery extends TrialFilter {
  /** Part of a Task's name, or of the start of its input or answer key. */
  named?: string | null
  order?: TaskOrder | null
}

export const NO_FILTER = {
  agent: null,
  task: null,
  tag: null,
  verdict: null,
  outcome: null,
  stop: null,
  error: null,
  failing: null,
  cause: null,
  label: null,
  retried: null,
  awaiting: null,
  partly_judged: null,
  disagree: null,
  min: null,
  max: null,
  q: null,
} satisfies Record<keyof TrialFilter, null>

/** The names of the parts that narrow anything. */
export function partsInUse(filter: TrialFilter): (keyof TrialFilter)[] {
  return (Object.keys(NO_FILTER) as (keyof TrialFilter)[]).filter(
    (part) => filter[part] || filter[part] === 0,
  )
}

export function isFiltered(filter: TrialFilter): boolean {
  return partsInUse(filter).length > 0
}

export function searchedText({ q }: TrialFilter): string | null {
  return q?.trim() || null
}
