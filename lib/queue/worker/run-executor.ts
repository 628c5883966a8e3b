import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import type { Ended } from '@/lib/runner/conclude'
import { failedWith, type Played } from '@/lib/runner/player'
import { StepQueue } from '@/lib/runner/step-queue'
import type { LockedRun, Slot } from '@/lib/store/queue/locked-run'
import type { SlotMessage, SlotMessages } from '@/lib/store/queue/messages'
import type { StagedStep } from '@/lib/store/recorder/staged-step'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import type { Store } from '@/lib/store/store'
import type { Log } from '@/lib/system/log'
import { repeat } from '@/lib/system/repeat'
import {
  startNextInSlot,
  type Execution,
  finishExecution,
  type PlayedBy,
  startExecution,
} from '../executions'
import { type JobEval, openJobEval } from './open-job-eval'
import { RunWriter } from './run-writer'

/** How far the stored records may lag behind an execution. */
const FLUSH_MS = 250
const WATCH_MS = 1_000
/** How long an eval stays loaded with nothing to play. */
const IDLE_MS = 30_000
/** How long a slot may go on to further Trials under one message. It is far less than the queue lets one be held. */
const KEEP_MESSAGE_MS = 3_600_000

export interface WorkerContext {
  store: Store & { workerId: string }
  messages: SlotMessages
  evals?: string
  log: Log
  /** Aborts when no more executions may start. */
  drain: AbortSignal
  /** Told whether the worker can play the run: null, or why not. */
  onLoaded(message: SlotMessage, refusal: string | null): Promise<void>
}

interface HeldExecution {
  message: SlotMessage
  execution: Execution
  keptUntil: number
}

/** Once a slot has gone to another message or Trial, nothing more of this execution is stored. */
function addWhileHeld(
  run: LockedRun,
  { message, execution }: HeldExecution,
  steps: StagedStep[],
): Slot | null {
  const slot = run.slots.get(message.id)
  if (slot?.trial_id !== execution.trial.id) return null
  run.steps.push(...steps)
  return slot
}

function slotLost(): TrialbookError {
  return new TrialbookError(
    'conflict',
    'This worker was taken for dead and lost its Trial, so its writes are refused.',
  )
}

/** Unless the Job was halted, it was the worker that cancelled the execution, and the Trial gets another. */
function asEnded(played: Played, run: LockedRun): Ended & { byWorker?: boolean } {
  if (played.result.status !== 'cancelled' || played.settled || run.state.halt) return played
  const failure = failedWith('interrupted', 'Its worker was stopped before this execution ended.')
  return { ...played, result: { ...played.result, ...failure }, byWorker: true }
}

/** Plays a worker's share of one run of a Job. It keeps the eval's process open, and the executions run in it. */
export class RunExecutor {
  /** Resolves once it has stopped and the eval's process is gone. */
  readonly closed: Promise<void>
  private readonly end = new AbortController()
  private readonly store: Store
  private readonly writer: RunWriter
  private readonly opening: Promise<JobEval>
  /** One for each message that it was given, until that message is done with. */
  private readonly work = new Set<Promise<void>>()
  /** The messages of the executions under way. */
  private readonly inFlight = new Set<string>()
  private lastAlone = Promise.resolve()
  private idleSince = Date.now()

  constructor(
    private readonly context: WorkerContext,
    private readonly first: SlotMessage,
  ) {
    this.store = { ...context.store, projectId: first.projectId }
    this.writer = new RunWriter(this.store, context.messages, first.jobId)
    this.opening = openJobEval(this.store, first.jobId, { evals: context.evals, cancel: this.end.signal })
    this.closed = this.runUntilStopped().catch(this.stopOnError)
  }

  get isStopped(): boolean {
    return this.end.signal.aborted
  }

  /** Cancels the executions in flight. */
  stop(): void {
    this.end.abort()
  }

  /** Plays the executions of the message's slot, or offers the slot again. After an error the message is left to expire. */
  take(message: SlotMessage): Promise<void> {
    const before = message.alone ? Promise.all(this.work) : this.lastAlone
    const playing: Promise<void> = before
      .then(() => this.playSlot(message))
      .catch(this.stopOnError)
      .finally(() => {
        this.work.delete(playing)
        this.idleSince = Date.now()
      })
    this.work.add(playing)
    if (message.alone) this.lastAlone = playing
    return playing
  }

  private readonly stopOnError = (err: unknown): void => {
    this.context.log.error({ err, job_id: this.first.jobId }, 'Stopped playing the Job')
    this.stop()
  }

  private async runUntilStopped(): Promise<void> {
    const { context, first } = this
    const stopped = new Promise((resolve) => this.end.signal.addEventListener('abort', resolve))
    const endWatch = repeat(WATCH_MS, () => this.watch(), this.stopOnError)
    const opened = await this.opening.catch(() => null)
    if (opened) await context.onLoaded(first, null).catch(this.stopOnError)
    await stopped
    await Promise.all([endWatch(), ...this.work])
    const problem = await opened?.child?.close()
    if (problem) context.log.warn({ job_id: first.jobId }, problem)
  }

  private async watch(): Promise<void> {
    const state = await this.writer.change((run) => {
      if ([...this.inFlight].some((message) => !run.slots.has(message))) return 'lost'
      return run.state.halt || run.job.run !== this.first.run ? null : 'open'
    })
    if (state !== 'open' || (this.work.size === 0 && Date.now() - this.idleSince > IDLE_MS)) this.stop()
  }

  /** Null when this worker cannot play the Job. */
  private async prepare(): Promise<JobEval | null> {
    try {
      const opened = await this.opening
      if (!this.isStopped) await opened.player.prepare()
      return opened
    } catch (error) {
      if (!isTrialbookError(error)) throw error
      if (!this.isStopped) {
        this.stop()
        await this.context.onLoaded(this.first, error.message)
      }
      return null
    }
  }

  private playedBy({ modelFreeAgents }: JobEval): PlayedBy {
    return { workerId: this.context.store.workerId, modelFreeAgents }
  }

  private get mayStart(): boolean {
    return !this.isStopped && !this.context.drain.aborted
  }

  private async playSlot(message: SlotMessage): Promise<void> {
    const opened = await this.prepare()
    let execution = await this.writer.change((run) => {
      const slot = run.slots.get(message.id)
      if (slot?.worker_id !== null) return null
      if (opened && this.mayStart) return startExecution(run, slot, this.playedBy(opened))
      run.reoffer(slot)
      return null
    })
    const keptUntil = message.alone ? 0 : Date.now() + KEEP_MESSAGE_MS
    while (opened && execution) execution = await this.play(opened, { message, execution, keptUntil })
  }

  private async storeSteps(held: HeldExecution, steps: StagedStep[]): Promise<void> {
    if (!(await this.writer.change((run) => addWhileHeld(run, held, steps)))) throw slotLost()
  }

  /** One transaction takes the last steps and the result, and may start the slot's next Trial, which it then gives. */
  private async finish(
    opened: JobEval,
    held: HeldExecution,
    played: Played,
    steps: StagedStep[],
  ): Promise<Execution | null> {
    const subject = { ...held.execution, task: opened.findTask(held.execution.trial.task) }
    const finished = await this.writer.change(
      (run) => {
        const slot = addWhileHeld(run, held, steps)
        if (!slot) return null
        finishExecution(run, slot, subject, asEnded(played, run))
        run.steps.push(...(opened.grades?.reviewSteps(subject.trial.id) ?? []))
        return slot
      },
      async (run, slot) => {
        const isKept = this.mayStart && opened.child?.isOpen !== false && Date.now() < held.keptUntil
        return slot && { next: isKept ? await startNextInSlot(run, slot, this.playedBy(opened)) : null }
      },
    )
    if (!finished) throw slotLost()
    return finished.next
  }

  /** Gives the execution that follows under the same message, if one does. */
  private async play(opened: JobEval, held: HeldExecution): Promise<Execution | null> {
    const { message, execution } = held
    const { trial, executionId } = execution
    const key = { trial_id: trial.id, execution_id: executionId }
    const recorder = createStoreRecorder(this.store, message.jobId, (staged) => this.storeSteps(held, staged))
    const steps = new StepQueue(recorder, () => this.stop())
    // A failure is kept, and the last flush throws it.
    const flushing = setInterval(() => steps.flush().catch(() => {}), FLUSH_MS)
    this.inFlight.add(message.id)
    const assignment = { ...key, agent: trial.agent, task: trial.task, alone: message.alone }
    const played = await opened.player.play(assignment, (step) => steps.push(step))
    this.inFlight.delete(message.id)
    clearInterval(flushing)
    await steps.recorded()
    const next = await recorder.flushThrough((staged) => this.finish(opened, held, played, staged))
    const { status, error_code } = played.result
    this.context.log.info({ job_id: message.jobId, ...key, status, error_code }, 'Execution ended')
    return next
  }
}
