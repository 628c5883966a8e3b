import { and, eq } from 'drizzle-orm'
import { events, tasks, trials } from '@/db/schema'
import type { TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { TrialState } from '@/lib/domain/trial/trial'
import { concludeExecution, type Ended } from '@/lib/runner/conclude'
import { timestamp } from '@/lib/runner/execution/clock'
import { endedByLoss } from '@/lib/runner/lost-result'
import { failedWith } from '@/lib/runner/player'
import { ServiceVersions } from '@/lib/runner/service-versions'
import { loadEpisode } from '@/lib/store/export/episode'
import type { LockedRun, Seat } from './locked-run'

/** So that a Trial that kills its workers, say by filling their memory, does not go round them all for ever. */
const MAX_LOSSES = 3

export interface Execution {
  trial: TrialPlan
  executionId: number
}

/** Who plays an execution. */
export interface Holder {
  workerId: string
  modelFreeAgents: string[]
}

async function seatedTrial(run: LockedRun, { trial_id }: Seat): Promise<TrialState> {
  const [trial] = trial_id ? await run.store.db.select().from(trials).where(eq(trials.id, trial_id)) : []
  if (!trial) throw new Error(`The Job ${run.job.id} has a seat that has lost its Trial.`)
  return trial
}

/** Starts the next execution of the seat's Trial, or else of the first Trial that waits. */
export async function startExecution(
  run: LockedRun,
  seat: Seat,
  { workerId, modelFreeAgents }: Holder,
): Promise<Execution> {
  const [trial] = seat.trial_id ? [await seatedTrial(run, seat)] : await run.findUnseated(1)
  if (!trial) throw new Error(`The Job ${run.job.id} has a seat that no Trial can take.`)
  const model_free = modelFreeAgents.includes(trial.agent)
  run.seats.set(seat.ticket, { ...seat, trial_id: trial.id, worker_id: workerId, model_free })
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
 * Starts the next Trial on a seat whose last has just ended, under the same ticket. That spares a turn through the queue,
 * so it is refused when others wait there.
 */
export async function carryOn(run: LockedRun, seat: Seat, holder: Holder): Promise<Execution | null> {
  const isRetried = [...run.seats.values()].some(({ number }) => number === seat.number)
  if (isRetried || run.isContested || (await run.isHeldBack())) return null
  const unseated = await run.findUnseated(run.state.request.concurrency)
  // Each empty seat on offer is owed a Trial.
  const offered = [...run.seats.values()].filter(({ trial_id }) => trial_id === null)
  return unseated.length > offered.length ? startExecution(run, run.emptySeat(seat), holder) : null
}

/** `byWorker` says that the worker cut the execution short, which casts no suspicion on the eval's code. */
export function finishExecution(
  run: LockedRun,
  seat: Seat,
  execution: Execution & { task: TaskPlan },
  { byWorker, ...ended }: Ended & { byWorker?: boolean },
): void {
  const { job, state, steps } = run
  const versions = new ServiceVersions(job.plan, (pinned) => {
    job.plan = pinned
    steps.push({ type: 'plan_job', job: pinned })
  })
  const terms = state.halt ? null : { retriesLeft: seat.retries_left, alone: seat.alone }
  const { step, next, stopReason } = concludeExecution({ ...execution, job: job.plan }, ended, {
    versions,
    terms,
  })
  steps.push(step)
  if (stopReason) state.halt ??= { ending: 'stopped', reason: stopReason }
  if (next)
    run.reoffer({ ...seat, retries_left: next.retriesLeft, alone: byWorker ? seat.alone : next.alone })
  else run.seats.delete(seat.ticket)
}

/** Ends the execution of a worker that went silent, with the records that it had stored. */
export async function closeLostExecution(run: LockedRun, seat: Seat): Promise<void> {
  const { store, job } = run
  const trial = await seatedTrial(run, seat)
  const executionId = trial.executions - 1
  const [task] = await store.db
    .select({ plan: tasks.plan })
    .from(tasks)
    .where(and(eq(tasks.job_id, job.id), eq(tasks.name, trial.task)))
  if (!task) throw new Error(`The Job ${job.id} has no Task "${trial.task}".`)
  const [start] = await store.db
    .select({ at: events.timestamp })
    .from(events)
    .where(
      and(
        eq(events.trial_id, trial.id),
        eq(events.execution_id, executionId),
        eq(events.type, 'provisioning'),
      ),
    )
  const losses = seat.losses + 1
  const failure =
    losses < MAX_LOSSES
      ? failedWith('interrupted', 'Its worker went silent before this execution ended.')
      : failedWith('internal', `${losses} workers in turn went silent while they played this Trial.`)
  const ended = endedByLoss(failure, {
    job: job.plan,
    task: task.plan,
    status: trial.status,
    modelFree: seat.model_free,
    startedAt: start?.at ?? null,
    records: await loadEpisode(store, { trial_id: trial.id, execution_id: executionId }),
  })
  finishExecution(
    run,
    { ...seat, losses },
    { trial, executionId, task: task.plan },
    { ...ended, byWorker: true },
  )
}
