import { messageOf } from '@/lib/domain/errors'
import type { EndingCause } from '@/lib/domain/job/ending-cause'
import type { JobPlan, TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { SetStatusStep } from '@/lib/domain/recorder'
import type { TrialPosition } from '@/lib/domain/trial/status'
import { concludeExecution, type RetryState } from './conclude'
import { timestamp } from './execution/clock'
import { indexByName } from './plan'
import type { Player } from './player'
import { ServiceVersions } from './service-versions'
import type { StepQueue } from './step-queue'

export interface Schedule {
  job: JobPlan
  tasks: Map<string, TaskPlan>
  /** Each in a status from which it can be queued, with however many executions it has had. */
  trials: Iterable<TrialPlan & TrialPosition>
  player: Player
  steps: StepQueue
  concurrency: number
  /** How many more executions a Trial gets after failures that a new one might get past. */
  retries: number
  /** Aborts when no more executions may start. */
  signal: AbortSignal
  /** Called with the cause when there is no point in going on. It must abort `signal`. */
  stop(cause: EndingCause): void
  /** Asked before each execution. A cause lets those in flight end, and then stops the run. */
  findStopCause?(): EndingCause | null
}

interface PendingExecution extends RetryState {
  trial: TrialPlan
  executionId: number
  queued: boolean
}

/** Plays Trials, several at once, until each has an execution that no retry follows. */
export async function playTrials(schedule: Schedule): Promise<void> {
  const { job, player, steps, signal, concurrency } = schedule
  const versions = new ServiceVersions(job, (pinned) => steps.push({ type: 'plan_job', job: pinned }))
  const findTask = indexByName(schedule.tasks)
  const fresh = schedule.trials[Symbol.iterator]()
  let upcoming = fresh.next()
  let lastAgent: string | undefined
  const again: PendingExecution[] = []
  let active = 0
  let heldBack: EndingCause | null = null
  let onEnded = (): void => {}

  async function untilActiveAtMost(count: number): Promise<void> {
    while (active > count) await new Promise<void>((resolve) => (onEnded = resolve))
  }

  /** Undefined when none may start now. A scan's Agents are its stages, and each waits for the one before. */
  function takeNext(): PendingExecution | undefined {
    if (again.length > 0) return again.shift()
    if (upcoming.done) return undefined
    const trial = upcoming.value
    if (job.scan && active > 0 && trial.agent !== lastAgent) return undefined
    upcoming = fresh.next()
    lastAgent = trial.agent
    const queued = trial.status === 'queued'
    return { trial, executionId: trial.executions, queued, retriesLeft: schedule.retries, alone: false }
  }

  async function play(pending: PendingExecution): Promise<void> {
    const { trial, executionId, alone } = pending
    const key = { trial_id: trial.id, execution_id: executionId }
    const announce = (status: SetStatusStep['status']): void =>
      steps.push({ type: 'set_status', ...key, status, at: timestamp() })
    if (!pending.queued) announce('queued')
    announce('provisioning')
    const assignment = { ...key, agent: trial.agent, task: trial.task, alone }
    const played = await player.play(assignment, (step) => steps.push(step))
    const subject = { job, task: findTask(trial.task), trial, executionId }
    const retry = signal.aborted ? null : pending
    const { step, next, stopCause } = concludeExecution(subject, played, { versions, retry })
    steps.push(step)
    if (next) again.push({ ...next, trial, executionId: executionId + 1, queued: true })
    if (stopCause) schedule.stop(stopCause)
  }

  const stopOn = (error: unknown): void => schedule.stop({ code: 'runner_failed', message: messageOf(error) })

  while (!signal.aborted) {
    const pending = takeNext()
    if (!pending) {
      if (active === 0) break
      await untilActiveAtMost(active - 1)
      continue
    }
    if (pending.alone) await untilActiveAtMost(0)
    await steps.caughtUp()
    if (!signal.aborted) await player.prepare().catch(stopOn)
    heldBack = schedule.findStopCause?.() ?? null
    if (signal.aborted || heldBack) break
    active += 1
    void play(pending)
      .catch(stopOn)
      .finally(() => {
        active -= 1
        onEnded()
      })
    await untilActiveAtMost(pending.alone ? 0 : concurrency - 1)
  }
  await untilActiveAtMost(0)
  if (!heldBack) return
  // Asked again, so that the cause counts what was in flight.
  await steps.caughtUp()
  schedule.stop(schedule.findStopCause?.() ?? heldBack)
}
