import { TrialbookError } from '../errors'
import type { FinishJobStep, HeartbeatStep, RunnerProcess } from '../recorder'
import { type TrialPosition, WAITING_STATUSES } from '../trial/status'
import { CANCELLED_UNSTARTED } from '../trial/trial'
import type { EndingCause } from './ending-cause'
import { endsEarly, type JobEnding } from './status'

export type RunStep = HeartbeatStep | FinishJobStep

/** Where a Job's latest run stands. The store keeps each field as a column of `jobs`. */
export interface RunState {
  run: number
  heartbeat_at: string | null
  runner: RunnerProcess | null
  ending: JobEnding | null
  ending_reason: string | null
  ending_cause: EndingCause | null
  finished_at: string | null
}

const NOT_ENDED = { ending: null, ending_reason: null, ending_cause: null, finished_at: null }

/** What a step changes of a run's state. Null when the step was recorded before, or is out of date. */
export function applyRunStep(
  state: Pick<RunState, 'run' | 'heartbeat_at' | 'ending'>,
  step: RunStep,
): Partial<RunState> | null {
  const { run } = state
  if (step.run < run) return null
  if (step.type === 'heartbeat') {
    const isNewer = state.heartbeat_at === null || Date.parse(step.at) >= Date.parse(state.heartbeat_at)
    if (step.run === run && !(state.ending === null && isNewer)) return null
    return { run: step.run, heartbeat_at: step.at, runner: step.runner, ...NOT_ENDED }
  }
  const { ending, reason, cause = null, at } = step
  // Within one run, only "interrupted" gives way: its source may turn out to have gone on.
  const isOpen = state.ending === null || (state.ending === 'interrupted' && ending !== 'interrupted')
  if (step.run === run && !isOpen) return null
  return { run: step.run, ending, ending_reason: reason, ending_cause: cause, finished_at: at }
}

/** Only a resume takes back the cancelling of Trials that were waiting. A repeat of an old step must not. */
export function allowsStatus({ ending }: Pick<RunState, 'ending'>, status: string): boolean {
  return status !== 'queued' || !endsEarly(ending)
}

export function alreadyRunning(jobId: string): TrialbookError {
  return new TrialbookError('conflict', `The Job ${jobId} is already running.`)
}

/** A Job's latest run and its Trials, in memory. `Trial` is as much of each as its user keeps. */
export class JobState<Trial extends TrialPosition> {
  latest: RunState = { run: 0, heartbeat_at: null, runner: null, ...NOT_ENDED }
  readonly trials = new Map<string, Trial>()

  applyRunStep(step: RunStep): void {
    const change = applyRunStep(this.latest, step)
    if (!change) return
    this.latest = { ...this.latest, ...change }
    if (!endsEarly(this.latest.ending)) return
    for (const [id, trial] of this.trials)
      if (WAITING_STATUSES.includes(trial.status)) this.trials.set(id, { ...trial, ...CANCELLED_UNSTARTED })
  }
}

export function stillRunning(jobId: string): TrialbookError {
  return new TrialbookError(
    'conflict',
    `The Job ${jobId} is still running. Wait for it to end, or cancel it.`,
  )
}
