import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import type { Ended } from '@/lib/runner/conclude'
import { failedWith, type Played } from '@/lib/runner/player'
import { StepQueue } from '@/lib/runner/step-queue'
import type { StagedStep } from '@/lib/store/recorder/staged-step'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import type { Store } from '@/lib/store/store'
import type { Log } from '@/lib/system/log'
import { repeat } from '@/lib/system/repeat'
import { carryOn, type Execution, finishExecution, type Holder, startExecution } from '../queue/executions'
import type { LockedRun, Seat } from '../queue/locked-run'
import type { Ticket, Tickets } from '../queue/tickets'
import { type JobEval, openJobEval } from './open-job-eval'
import { RunWriter } from './run-writer'

/** How far the stored records may lag behind an execution. */
const FLUSH_MS = 250
const WATCH_MS = 1_000
/** How long an eval stays loaded with nothing to play. */
const IDLE_MS = 30_000
/** How long one ticket may go on to further Trials. It is far less than the queue lets one be held. */
const KEEP_TICKET_MS = 3_600_000

export interface Workplace {
  store: Store & { workerId: string }
  tickets: Tickets
  evals: string
  log: Log
  /** Aborts when no more executions may start. */
  drain: AbortSignal
  /** Told whether the worker can play the run: null, or why not. */
  onLoaded(ticket: Ticket, refusal: string | null): Promise<void>
}

interface Turn {
  ticket: Ticket
  execution: Execution
  keptUntil: number
}

/** The fence: once a seat has gone to another ticket or Trial, nothing more of this execution is stored. */
function addWhileSeated(run: LockedRun, { ticket, execution }: Turn, steps: StagedStep[]): Seat | null {
  const seat = run.seats.get(ticket.id)
  if (seat?.trial_id !== execution.trial.id) return null
  run.steps.push(...steps)
  return seat
}

function seatLost(): TrialbookError {
  return new TrialbookError(
    'conflict',
    'This worker was taken for dead and lost its Trial, so its writes are refused.',
  )
}

/** Unless the Job was halted, it was the worker that cancelled the execution, and the Trial is owed another. */
function asEnded(played: Played, run: LockedRun): Ended & { byWorker?: boolean } {
  if (played.result.status !== 'cancelled' || run.state.halt) return played
  const failure = failedWith('interrupted', 'Its worker was stopped before this execution ended.')
  return { ...played, result: { ...played.result, ...failure }, byWorker: true }
}

/** A worker's time on one run of a Job: the eval's process, and the executions in it. */
export class Shift {
  /** Resolves once it is over and the eval's process is gone. */
  readonly closed: Promise<void>
  private readonly end = new AbortController()
  private readonly store: Store
  private readonly writer: RunWriter
  private readonly opening: Promise<JobEval>
  private readonly turns = new Set<Promise<void>>()
  /** The tickets of the executions under way. */
  private readonly playing = new Set<string>()
  private lastAlone = Promise.resolve()
  private idleSince = Date.now()

  constructor(
    private readonly workplace: Workplace,
    private readonly first: Ticket,
  ) {
    this.store = { ...workplace.store, projectId: first.projectId }
    this.writer = new RunWriter(this.store, workplace.tickets, first.jobId)
    this.opening = openJobEval(this.store, first.jobId, { evals: workplace.evals, cancel: this.end.signal })
    this.closed = this.live().catch(this.giveUp)
  }

  get isOver(): boolean {
    return this.end.signal.aborted
  }

  /** Cancels the executions in flight. */
  stop(): void {
    this.end.abort()
  }

  /** Plays the ticket's executions or hands the ticket back. After a failure it is left to expire. */
  take(ticket: Ticket): Promise<void> {
    const before = ticket.alone ? Promise.all(this.turns) : this.lastAlone
    const turn: Promise<void> = before
      .then(() => this.use(ticket))
      .catch(this.giveUp)
      .finally(() => {
        this.turns.delete(turn)
        this.idleSince = Date.now()
      })
    this.turns.add(turn)
    if (ticket.alone) this.lastAlone = turn
    return turn
  }

  private readonly giveUp = (err: unknown): void => {
    this.workplace.log.error({ err, job_id: this.first.jobId }, 'Stopped playing the Job')
    this.stop()
  }

  private async live(): Promise<void> {
    const { workplace, first } = this
    const over = new Promise((resolve) => this.end.signal.addEventListener('abort', resolve))
    const endWatch = repeat(WATCH_MS, () => this.watch(), this.giveUp)
    const opened = await this.opening.catch(() => null)
    if (opened) await workplace.onLoaded(first, null).catch(this.giveUp)
    await over
    await Promise.all([endWatch(), ...this.turns])
    const problem = await opened?.player.close()
    if (problem) workplace.log.warn({ job_id: first.jobId }, problem)
  }

  private async watch(): Promise<void> {
    const state = await this.writer.change((run) => {
      if ([...this.playing].some((ticket) => !run.seats.has(ticket))) return 'lost'
      return run.state.halt || run.job.run !== this.first.run ? null : 'open'
    })
    if (state !== 'open' || (this.turns.size === 0 && Date.now() - this.idleSince > IDLE_MS)) this.stop()
  }

  /** Null when this worker cannot play the Job. */
  private async prepare(): Promise<JobEval | null> {
    try {
      const opened = await this.opening
      if (!this.isOver) await opened.player.prepare()
      return opened
    } catch (error) {
      if (!isTrialbookError(error)) throw error
      if (!this.isOver) {
        this.stop()
        await this.workplace.onLoaded(this.first, error.message)
      }
      return null
    }
  }

  private holderOf({ modelFreeAgents }: JobEval): Holder {
    return { workerId: this.workplace.store.workerId, modelFreeAgents }
  }

  private get mayStart(): boolean {
    return !this.isOver && !this.workplace.drain.aborted
  }

  private async use(ticket: Ticket): Promise<void> {
    const opened = await this.prepare()
    let execution = await this.writer.change((run) => {
      const seat = run.seats.get(ticket.id)
      if (seat?.worker_id !== null) return null
      if (opened && this.mayStart) return startExecution(run, seat, this.holderOf(opened))
      run.reoffer(seat)
      return null
    })
    const keptUntil = ticket.alone ? 0 : Date.now() + KEEP_TICKET_MS
    while (opened && execution) execution = await this.play(opened, { ticket, execution, keptUntil })
  }

  private async storeSteps(turn: Turn, steps: StagedStep[]): Promise<void> {
    if (!(await this.writer.change((run) => addWhileSeated(run, turn, steps)))) throw seatLost()
  }

  /** One transaction takes the last steps and the result, and may start the seat's next Trial, which it then gives. */
  private async finish(
    opened: JobEval,
    turn: Turn,
    played: Played,
    steps: StagedStep[],
  ): Promise<Execution | null> {
    const subject = { ...turn.execution, task: opened.findTask(turn.execution.trial.task) }
    const finished = await this.writer.change(
      (run) => {
        const seat = addWhileSeated(run, turn, steps)
        if (seat) finishExecution(run, seat, subject, asEnded(played, run))
        return seat
      },
      async (run, seat) => {
        const isKept = this.mayStart && opened.player.isOpen && Date.now() < turn.keptUntil
        return seat && { next: isKept ? await carryOn(run, seat, this.holderOf(opened)) : null }
      },
    )
    if (!finished) throw seatLost()
    return finished.next
  }

  /** Gives the execution that follows under the same ticket, if one does. */
  private async play(opened: JobEval, turn: Turn): Promise<Execution | null> {
    const { ticket, execution } = turn
    const { trial, executionId } = execution
    const key = { trial_id: trial.id, execution_id: executionId }
    const recorder = createStoreRecorder(this.store, ticket.jobId, (staged) => this.storeSteps(turn, staged))
    const steps = new StepQueue(recorder, () => this.stop())
    // A failure is kept, and the last flush throws it.
    const flushing = setInterval(() => steps.flush().catch(() => {}), FLUSH_MS)
    this.playing.add(ticket.id)
    const assignment = { ...key, agent: trial.agent, task: trial.task, alone: ticket.alone }
    const played = await opened.player.play(assignment, (step) => steps.push(step))
    this.playing.delete(ticket.id)
    clearInterval(flushing)
    await steps.recorded()
    const next = await recorder.flushThrough((staged) => this.finish(opened, turn, played, staged))
    const { status, error_code } = played.result
    this.workplace.log.info({ job_id: ticket.jobId, ...key, status, error_code }, 'Execution ended')
    return next
  }
}
