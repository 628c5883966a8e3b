import { messageOf } from '@/lib/domain/errors'
import type { JobPlan, TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { SetStatusStep } from '@/lib/domain/recorder'
import type { TrialPosition } from '@/lib/domain/trial/status'
import { concludeExecution, type Terms } from './conclude'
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
  /** Called with the reason when there is no point in going on. It must abort `signal`. */
  stop(reason: string): void
  /** Asked before each execution. A reason lets those in flight end, and then stops the run. */
  findStopReason?(): string | null
}

interface Turn extends Terms {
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
  const again: Turn[] = []
  let active = 0
  let heldBack: string | null = null
  let onVacancy = (): void => {}

  async function untilActiveAtMost(count: number): Promise<void> {
    while (active > count) await new Promise<void>((resolve) => (onVacancy = resolve))
  }

  function takeTurn(): Turn | undefined {
    if (again.length > 0) return again.shift()
    const { done, value: trial } = fresh.next()
    if (done) return undefined
    const queued = trial.status === 'queued'
    return { trial, executionId: trial.executions, queued, retriesLeft: schedule.retries, alone: false }
  }

  async function play(turn: Turn): Promise<void> {
    const { trial, executionId, alone } = turn
    const key = { trial_id: trial.id, execution_id: executionId }
    const announce = (status: SetStatusStep['status']): void =>
      steps.push({ type: 'set_status', ...key, status, at: timestamp() })
    if (!turn.queued) announce('queued')
    announce('provisioning')
    const assignment = { ...key, agent: trial.agent, task: trial.task, alone }
    const played = await player.play(assignment, (step) => steps.push(step))
    const subject = { job, task: findTask(trial.task), trial, executionId }
    const terms = signal.aborted ? null : turn
    const { step, next, stopReason } = concludeExecution(subject, played, { versions, terms })
    steps.push(step)
    if (next) again.push({ ...next, trial, executionId: executionId + 1, queued: true })
    if (stopReason) schedule.stop(stopReason)
  }

  const stopOn = (error: unknown): void => schedule.stop(messageOf(error))

  while (!signal.aborted) {
    const turn = takeTurn()
    if (!turn) {
      if (active === 0) break
      await untilActiveAtMost(active - 1)
      continue
    }
    if (turn.alone) await untilActiveAtMost(0)
    await steps.caughtUp()
    if (!signal.aborted) await player.prepare().catch(stopOn)
    heldBack = schedule.findStopReason?.() ?? null
    if (signal.aborted || heldBack) break
    active += 1
    void play(turn)
      .catch(stopOn)
      .finally(() => {
        active -= 1
        onVacancy()
      })
    await untilActiveAtMost(turn.alone ? 0 : concurrency - 1)
  }
  await untilActiveAtMost(0)
  if (!heldBack) return
  // Asked again, so that the reason counts what was in flight.
  await steps.caughtUp()
  schedule.stop(schedule.findStopReason?.() ?? heldBack)
}
