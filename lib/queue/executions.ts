import type { TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import { concludeExecution, type Ended } from '@/lib/runner/conclude'
import { timestamp } from '@/lib/runner/execution/clock'
import { endedByLoss } from '@/lib/runner/lost-result'
import { failedWith } from '@/lib/runner/player'
import { ServiceVersions } from '@/lib/runner/service-versions'
import { loadEpisode } from '@/lib/store/export/episode'
import type { LockedRun, Slot } from '@/lib/store/queue/locked-run'

/** So that a Trial that kills its workers, say by filling their memory, is not tried for ever. */
const MAX_LOSSES = 3

export interface Execution {
  trial: TrialPlan
  executionId: number
}

/** Who plays an execution. */
export interface PlayedBy {
  workerId: string
  modelFreeAgents: string[]
}

/** Starts the next execution of the slot's Trial, or else of the first Trial that waits. */
export async function startExecution(
  run: LockedRun,
  slot: Slot,
  { workerId, modelFreeAgents }: PlayedBy,
): Promise<Execution> {
  const [trial] = slot.trial_id ? [await run.loadTrial(slot)] : await run.findWaiting(1)
  if (!trial) throw new Error(`The Job ${run.job.id} has a slot that no Trial can take.`)
  const model_free = modelFreeAgents.includes(trial.agent)
  run.slots.set(slot.message_id, { ...slot, trial_id: trial.id, worker_id: workerId, model_free })
  const move = {
    type: 'set_status',
    trial_id: trial.id,
    execution_id: trial.executions,
    at: timestamp(),
  } as const
  run.steps.push({ ...move, status: 'queued' }, { ...move, status: 'provisioning' })
  return { trial, executionId: trial.executions }
}

/**
 * Starts the next Trial on a slot whose last has just ended, under the same message. That skips the queue,
 * so it is refused when others wait there.
 */
export async function startNextInSlot(
  run: LockedRun,
  slot: Slot,
  playedBy: PlayedBy,
): Promise<Execution | null> {
  const isRetried = [...run.slots.values()].some(({ number }) => number === slot.number)
  if (isRetried || run.areOthersWaiting || (await run.isHeldBack())) return null
  const waiting = await run.findWaiting(run.state.request.concurrency)
  // Each empty slot on offer needs a Trial of its own.
  const offered = [...run.slots.values()].filter(({ trial_id }) => trial_id === null)
  return waiting.length > offered.length ? startExecution(run, run.emptySlot(slot), playedBy) : null
}

/** `byWorker` says that the worker cut the execution short, so its retry need not be played alone. */
export function finishExecution(
  run: LockedRun,
  slot: Slot,
  execution: Execution & { task: TaskPlan },
  { byWorker, ...ended }: Ended & { byWorker?: boolean },
): void {
  const { job, state, steps } = run
  const versions = new ServiceVersions(job.plan, (pinned) => {
    job.plan = pinned
    steps.push({ type: 'plan_job', job: pinned })
  })
  const retry = state.halt ? null : { retriesLeft: slot.retries_left, alone: slot.alone }
  const { step, next, stopCause } = concludeExecution({ ...execution, job: job.plan }, ended, {
    versions,
    retry,
  })
  steps.push(step)
  if (stopCause) state.halt ??= { ending: 'stopped', reason: null, cause: stopCause }
  if (next)
    run.reoffer({ ...slot, retries_left: next.retriesLeft, alone: byWorker ? slot.alone : next.alone })
  else run.slots.delete(slot.message_id)
}

/** Ends the execution of a worker that went silent, with the records that it had stored. */
export async function closeLostExecution(run: LockedRun, slot: Slot): Promise<void> {
  const { store, job } = run
  const trial = await run.loadTrial(slot)
  const task = await run.loadTask(trial.task)
  const executionId = trial.executions - 1
  const key = { trial_id: trial.id, execution_id: executionId }
  const losses = slot.losses + 1
  const failure =
    losses < MAX_LOSSES
      ? failedWith('interrupted', 'Its worker went silent before this execution ended.')
      : failedWith('internal', `${losses} workers in turn went silent while they played this Trial.`)
  const ended = endedByLoss(failure, {
    job: job.plan,
    task,
    status: trial.status,
    modelFree: slot.model_free,
    startedAt: await run.findStartTime(key),
    records: await loadEpisode(store, key),
  })
  finishExecution(run, { ...slot, losses }, { trial, executionId, task }, { ...ended, byWorker: true })
}
