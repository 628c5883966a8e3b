import { messageOf } from '@/lib/domain/errors'
import type { EndingCause } from '@/lib/domain/job/ending-cause'
import type { JobPlan, TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import { HEARTBEAT_INTERVAL_MS } from '@/lib/domain/job/status'
import type { PlanTrialsStep, Recorder, Step } from '@/lib/domain/recorder'
import { currentProcess } from '@/lib/system/processes'
import { batchesOf } from '@/lib/values/iterables'
import { timestamp } from './execution/clock'
import { planTrials } from './plan'
import { playTrials, type Schedule } from './schedule'
import { StepQueue } from './step-queue'

const TRIALS_PER_STEP = 1_000

export function heartbeat(run: number): Step {
  return { type: 'heartbeat', run, at: timestamp(), runner: currentProcess() }
}

/** A Job has a Trial for each Agent, Task and attempt, unless `trials` lists its own, as a rescore does. */
export function* planTrialSteps(
  job: JobPlan,
  tasks: Iterable<TaskPlan>,
  trials?: TrialPlan[],
): Generator<PlanTrialsStep> {
  const tasksPerStep = Math.ceil(TRIALS_PER_STEP / (job.agents.length * job.attempts))
  for (const batch of batchesOf(tasks, tasksPerStep))
    yield { type: 'plan_trials', tasks: batch, trials: trials ? [] : [...planTrials(job, batch)] }
  for (const batch of batchesOf(trials ?? [], TRIALS_PER_STEP))
    yield { type: 'plan_trials', tasks: [], trials: batch }
}

/** The first heartbeat comes before the Trials, so that a large Job never looks interrupted while it is planned. */
export function* planSteps(job: JobPlan, tasks: Iterable<TaskPlan>, trials?: TrialPlan[]): Generator<Step> {
  yield { type: 'plan_job', job }
  yield heartbeat(0)
  yield* planTrialSteps(job, tasks, trials)
}

interface Run extends Omit<Schedule, 'steps' | 'signal' | 'stop'> {
  /** Counts from 0, and goes up at each resume. */
  run: number
  recorder: Recorder
  /** Aborting it cancels the run. The run aborts it too, when it has to stop. */
  halt: AbortController
}

/** One run of a planned Job: heartbeats, its Trials, and how it ended. */
export async function conductRun({ run, recorder, halt, ...schedule }: Run): Promise<void> {
  let cause: EndingCause | undefined
  function stop(why: EndingCause): void {
    if (!halt.signal.aborted) cause = why
    halt.abort()
  }

  const steps = new StepQueue(recorder, (error) => stop({ code: 'runner_failed', message: messageOf(error) }))
  steps.push(heartbeat(run))
  const pulse = setInterval(() => steps.push(heartbeat(run)), HEARTBEAT_INTERVAL_MS)
  try {
    await playTrials({ ...schedule, steps, signal: halt.signal, stop })
  } finally {
    clearInterval(pulse)
  }
  const ending = cause ? 'stopped' : halt.signal.aborted ? 'cancelled' : 'completed'
  steps.push({ type: 'finish_job', run, at: timestamp(), ending, reason: null, ...(cause && { cause }) })
  await steps.flush()
}
