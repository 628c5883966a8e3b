import { messageOf } from '@/lib/domain/errors'
import { batchesOf } from '@/lib/domain/values/iterables'
import { HEARTBEAT_INTERVAL_MS } from '@/lib/domain/job/status'
import type { JobPlan, TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { Recorder, Step } from '@/lib/domain/recorder'
import { currentProcess } from '@/lib/system/processes'
import { timestamp } from './execution/clock'
import { planTrials } from './plan'
import { playTrials, type Schedule } from './schedule'
import { StepQueue } from './step-queue'

const TRIALS_PER_STEP = 1_000

export function heartbeat(run: number): Step {
  return { type: 'heartbeat', run, at: timestamp(), runner: currentProcess() }
}

/** The first heartbeat comes before the Trials, so that a large Job never looks interrupted while it is planned. */
export function* planSteps(job: JobPlan, tasks: Iterable<TaskPlan>): Generator<Step> {
  yield { type: 'plan_job', job }
  yield heartbeat(0)
  const tasksPerStep = Math.ceil(TRIALS_PER_STEP / (job.agents.length * job.attempts))
  for (const batch of batchesOf(tasks, tasksPerStep)) {
    const trials: TrialPlan[] = [...planTrials(job, batch)]
    yield { type: 'plan_trials', tasks: batch, trials }
  }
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
  let reason: string | null = null
  function stop(why: string): void {
    if (!halt.signal.aborted) reason = why
    halt.abort()
  }

  const steps = new StepQueue(recorder, (error) => stop(messageOf(error)))
  steps.push(heartbeat(run))
  const pulse = setInterval(() => steps.push(heartbeat(run)), HEARTBEAT_INTERVAL_MS)
  try {
    await playTrials({ ...schedule, steps, signal: halt.signal, stop })
  } finally {
    clearInterval(pulse)
  }
  const ending = reason !== null ? 'stopped' : halt.signal.aborted ? 'cancelled' : 'completed'
  steps.push({ type: 'finish_job', run, at: timestamp(), ending, reason })
  await steps.flush()
}
