import { randomUUID } from 'node:crypto'
import { and, asc, eq, exists, inArray, isNotNull, isNull, ne, or, sql } from 'drizzle-orm'
import { jobs, queuedRuns, seats, trials } from '@/db/schema'
import { isTrialbookError } from '@/lib/domain/errors'
import type { TrialPlan } from '@/lib/domain/job/plan'
import type { FinishJobStep } from '@/lib/domain/recorder'
import {
  addReading,
  explainCapStop,
  NOTHING_SPENT,
  readSpendOf,
  type SpendReading,
} from '@/lib/domain/spend/spend-cap'
import type { TrialState } from '@/lib/domain/trial/trial'
import { hasSimulatedSpend } from '@/lib/results/job-totals'
import { timestamp } from '@/lib/runner/execution/clock'
import { inChunks, upsert } from '@/lib/store/recorder/bulk'
import { type LockedJob, lockJob } from '@/lib/store/recorder/locked-job'
import type { StagedStep } from '@/lib/store/recorder/staged-step'
import { writeUnderLock } from '@/lib/store/recorder/write-batch'
import { writeJobPlan } from '@/lib/store/recorder/write-plan'
import type { Store } from '@/lib/store/store'
import type { Tickets } from './tickets'

export type Seat = typeof seats.$inferSelect
type RunState = typeof queuedRuns.$inferSelect
type WaitingTrial = TrialPlan & Pick<TrialState, 'executions'>

/** A queued Job within one transaction. Change its state, seats and steps, then `save`. */
export class LockedRun {
  /** By ticket. A seat is replaced, never changed in place. */
  readonly seats: Map<string, Seat>
  readonly steps: StagedStep[] = []
  /** The first Trials that waited, read once for the transaction. */
  private waiting: WaitingTrial[] | null = null

  private constructor(
    /** Bound to the transaction. */
    readonly store: Store,
    private readonly tickets: Tickets,
    readonly job: LockedJob,
    readonly state: RunState,
    /** Another Job, or a retry of this one, is waiting for a worker. */
    readonly isContested: boolean,
    private readonly stored: { state: RunState; seats: Seat[] },
  ) {
    this.seats = new Map(stored.seats.map((seat) => [seat.ticket, seat]))
  }

  /** Null unless the Job is on the queue. */
  static async lock(store: Store, tickets: Tickets, jobId: string): Promise<LockedRun | null> {
    const { db: tx, projectId } = store
    const job = await lockJob(tx, projectId, jobId).catch((error) => {
      if (!isTrialbookError(error, 'not_found')) throw error
    })
    if (job?.ending !== null) return null
    const rivals = tx
      .select({ number: seats.number })
      .from(seats)
      .where(and(isNull(seats.worker_id), or(ne(seats.job_id, jobId), isNotNull(seats.trial_id))))
    const [found] = await tx
      .select({ state: queuedRuns, isContested: exists(rivals).mapWith(Boolean) })
      .from(queuedRuns)
      .where(eq(queuedRuns.job_id, jobId))
    if (!found) return null
    const { state, isContested } = found
    const taken = await tx.select().from(seats).where(eq(seats.job_id, jobId))
    return new LockedRun(store, tickets, job, { ...state }, isContested, { state, seats: taken })
  }

  get capReason(): string | null {
    const { job, state } = this
    const capUsd = state.request.max_spend_usd
    if (capUsd === null) return null
    return explainCapStop({ id: job.id, capUsd, simulated: hasSimulatedSpend(job.plan) }, state.spent)
  }

  /** Whether no more executions may start. A cap counts what the steps so far have spent. */
  async isHeldBack(): Promise<boolean> {
    if (this.state.request.max_spend_usd !== null) await this.saveSteps()
    return this.state.halt !== null || this.capReason !== null
  }

  /** The first of the Trials that wait for a seat. */
  async findUnseated(count: number): Promise<WaitingTrial[]> {
    const seated = new Set([...this.seats.values()].map(({ trial_id }) => trial_id))
    this.waiting ??= await this.readWaiting(this.state.request.concurrency + seated.size)
    return this.waiting.filter(({ id }) => !seated.has(id)).slice(0, count)
  }

  emptySeat({ number, ticket }: Pick<Seat, 'number' | 'ticket'>): Seat {
    const empty = { trial_id: null, worker_id: null, losses: 0, alone: false, model_free: false }
    return { job_id: this.job.id, number, ticket, retries_left: this.state.request.retries, ...empty }
  }

  /** Voids the seat's ticket, and offers the seat to every worker under a new one. */
  reoffer(seat: Seat): void {
    const ticket = randomUUID()
    this.seats.delete(seat.ticket)
    this.seats.set(ticket, { ...seat, ticket, worker_id: null })
  }

  /** Stores the changes, and either offers the next Trials or ends the Job. */
  async save(): Promise<void> {
    const { store, job, state } = this
    await this.saveSteps()
    if (await this.isHeldBack()) this.dropSeats(({ worker_id }) => worker_id === null)
    else await this.offerSeats()
    await this.saveSeats()
    if (state.spent !== this.stored.state.spent || state.halt !== this.stored.state.halt)
      await store.db.update(queuedRuns).set(state).where(eq(queuedRuns.job_id, job.id))
    if (this.seats.size > 0) return
    const finish = { type: 'finish_job', run: job.run, at: timestamp(), ...(await this.ending()) } as const
    await writeUnderLock(store.db, job, [finish])
    await store.db.update(jobs).set({ queued: false }).where(eq(jobs.id, job.id))
  }

  private async saveSteps(): Promise<void> {
    const { store, job, state, steps } = this
    if (steps.length === 0) return
    const finishing = steps.flatMap((step) => (step.type === 'finish_execution' ? step.trial_id : []))
    const before = await this.readSpend(finishing)
    for (const step of steps)
      if (step.type === 'plan_job') await writeJobPlan(store.db, store.projectId, step.job)
    await writeUnderLock(store.db, job, steps.splice(0))
    if (before !== NOTHING_SPENT)
      state.spent = addReading(addReading(state.spent, before, -1), await this.readSpend(finishing))
  }

  /** Only a cap needs it. */
  private async readSpend(ids: string[]): Promise<SpendReading> {
    if (ids.length === 0 || this.state.request.max_spend_usd === null) return NOTHING_SPENT
    return readSpendOf(await this.store.db.select().from(trials).where(inArray(trials.id, ids)))
  }

  private readWaiting(count: number): Promise<WaitingTrial[]> {
    const { id, agent, task, attempt, executions } = trials
    return this.store.db
      .select({ id, agent, task, attempt, executions })
      .from(trials)
      .where(and(eq(trials.job_id, this.job.id), sql`${trials.status} in ('planned', 'queued')`))
      .orderBy(asc(trials.position))
      .limit(count)
  }

  private async ending(): Promise<Pick<FinishJobStep, 'ending' | 'reason'>> {
    if (this.state.halt) return this.state.halt
    const reason = (await this.readWaiting(1)).length > 0 ? this.capReason : null
    return { ending: reason ? 'stopped' : 'completed', reason }
  }

  private dropSeats(isDropped: (seat: Seat) => boolean): void {
    for (const seat of this.seats.values()) if (isDropped(seat)) this.seats.delete(seat.ticket)
  }

  /** Leaves one empty seat for each Trial that may start, always with the lowest numbers. */
  private async offerSeats(): Promise<void> {
    const { concurrency } = this.state.request
    const byNumber = new Map([...this.seats.values()].map((seat) => [seat.number, seat]))
    const occupied = [...byNumber.values()].filter(({ trial_id }) => trial_id !== null).length
    let wanted = occupied < concurrency ? (await this.findUnseated(concurrency - occupied)).length : 0
    let number = 0
    for (; wanted > 0; number += 1) {
      const seat = byNumber.get(number)
      if (!seat?.trial_id) wanted -= 1
      if (seat) continue
      const ticket = randomUUID()
      this.seats.set(ticket, this.emptySeat({ number, ticket }))
    }
    this.dropSeats((seat) => seat.trial_id === null && seat.number >= number)
  }

  private async saveSeats(): Promise<void> {
    const { store, job, tickets } = this
    const before = new Map(this.stored.seats.map((seat) => [seat.ticket, seat]))
    const voided = [...before.keys()].filter((ticket) => !this.seats.has(ticket))
    const fresh = [...this.seats.values()].filter((seat) => before.get(seat.ticket) !== seat)
    for (const chunk of inChunks(voided)) {
      await store.db.delete(seats).where(and(eq(seats.job_id, job.id), inArray(seats.ticket, chunk)))
      await tickets.withdraw(store.db, chunk)
    }
    await upsert(store.db, seats, fresh, { key: [seats.job_id, seats.number] })
    const run = { projectId: store.projectId, jobId: job.id, run: job.run }
    const issued = fresh
      .filter(({ ticket }) => !before.has(ticket))
      // Every Job's first seat is filled before any Job's second, so Jobs share the workers evenly.
      .map(({ ticket, alone, number, trial_id }) => ({
        ...run,
        id: ticket,
        alone,
        priority: trial_id ? 0 : -number,
      }))
    await tickets.issue(store.db, issued)
  }
}
