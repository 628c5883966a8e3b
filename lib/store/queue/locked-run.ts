import { randomUUID } from 'node:crypto'
import { and, asc, eq, exists, inArray, isNotNull, isNull, ne, or, sql } from 'drizzle-orm'
import { events, jobs, queuedRuns, slots, tasks, trials } from '@/db/schema'
import { isTrialbookError } from '@/lib/domain/errors'
import type { EndingCause } from '@/lib/domain/job/ending-cause'
import type { TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { Halt } from '@/lib/domain/job/queued-run'
import type { ExecutionKey } from '@/lib/domain/recorder'
import {
  addReading,
  checkCap,
  NOTHING_SPENT,
  readSpendOf,
  type SpendReading,
} from '@/lib/domain/spend/spend-cap'
import type { TrialState } from '@/lib/domain/trial/trial'
import { hasSimulatedSpend } from '@/lib/results/job-totals'
import { inChunks, upsert } from '../recorder/bulk'
import { type LockedJob, lockJob } from '../recorder/locked-job'
import type { StagedStep } from '../recorder/staged-step'
import { writeUnderLock } from '../recorder/write-batch'
import { writeJobPlan } from '../recorder/write-plan'
import { loadClosingSteps } from '../rescore/load-closing-steps'
import type { Store } from '../store'
import type { SlotMessages } from './messages'

export type Slot = typeof slots.$inferSelect
type QueuedRunRow = typeof queuedRuns.$inferSelect
type WaitingTrial = TrialPlan & Pick<TrialState, 'executions'>

/** A queued Job within one transaction. Change its state, slots and steps, then `save`. */
export class LockedRun {
  /** By the id of their message. A slot is replaced, never changed in place. */
  readonly slots: Map<string, Slot>
  readonly steps: StagedStep[] = []
  /** The first Trials that waited, read once for the transaction. */
  private waiting: WaitingTrial[] | null = null

  private constructor(
    /** Bound to the transaction. */
    readonly store: Store,
    private readonly messages: SlotMessages,
    readonly job: LockedJob,
    readonly state: QueuedRunRow,
    /** Another Job, or a retry of this one, is waiting for a worker. */
    readonly areOthersWaiting: boolean,
    private readonly stored: { state: QueuedRunRow; slots: Slot[] },
  ) {
    this.slots = new Map(stored.slots.map((slot) => [slot.message_id, slot]))
  }

  /** Null unless the Job is on the queue. */
  static async lock(store: Store, messages: SlotMessages, jobId: string): Promise<LockedRun | null> {
    const { db: tx, projectId } = store
    const job = await lockJob(tx, projectId, jobId).catch((error) => {
      if (!isTrialbookError(error, 'not_found')) throw error
    })
    if (job?.ending !== null) return null
    const otherOffers = tx
      .select({ number: slots.number })
      .from(slots)
      .where(and(isNull(slots.worker_id), or(ne(slots.job_id, jobId), isNotNull(slots.trial_id))))
    const [found] = await tx
      .select({ state: queuedRuns, areOthersWaiting: exists(otherOffers).mapWith(Boolean) })
      .from(queuedRuns)
      .where(eq(queuedRuns.job_id, jobId))
    if (!found) return null
    const { state, areOthersWaiting } = found
    const taken = await tx.select().from(slots).where(eq(slots.job_id, jobId))
    return new LockedRun(store, messages, job, { ...state }, areOthersWaiting, { state, slots: taken })
  }

  private get capCause(): EndingCause | null {
    return checkCap(this.state.request.max_spend_usd, this.state.spent, hasSimulatedSpend(this.job.plan))
  }

  /** Whether no more executions may start. A cap counts what the steps so far have spent. */
  async isHeldBack(): Promise<boolean> {
    if (this.state.request.max_spend_usd !== null) await this.saveSteps()
    return this.state.halt !== null || this.capCause !== null
  }

  /** The first of the Trials that wait for a slot. */
  async findWaiting(count: number): Promise<WaitingTrial[]> {
    const inSlots = new Set([...this.slots.values()].map(({ trial_id }) => trial_id))
    this.waiting ??= await this.readWaiting(this.state.request.concurrency + inSlots.size)
    const first = this.waiting.filter(({ id }) => !inSlots.has(id)).slice(0, count)
    if (!this.job.plan.scan) return first
    // A scan's Agents are its stages, and each waits for the one before.
    const occupied = [...this.slots.values()].find(({ trial_id }) => trial_id !== null)
    const stage = (occupied ? await this.loadTrial(occupied) : first[0])?.agent
    return first.filter(({ agent }) => agent === stage)
  }

  async loadTrial({ trial_id }: Slot): Promise<TrialState> {
    const [trial] = trial_id ? await this.store.db.select().from(trials).where(eq(trials.id, trial_id)) : []
    if (!trial) throw new Error(`The Job ${this.job.id} has a slot that has lost its Trial.`)
    return trial
  }

  async loadTask(name: string): Promise<TaskPlan> {
    const [task] = await this.store.db
      .select({ plan: tasks.plan })
      .from(tasks)
      .where(and(eq(tasks.job_id, this.job.id), eq(tasks.name, name)))
    if (!task) throw new Error(`The Job ${this.job.id} has no Task "${name}".`)
    return task.plan
  }

  async findStartTime({ trial_id, execution_id }: ExecutionKey): Promise<string | null> {
    const [start] = await this.store.db
      .select({ at: events.timestamp })
      .from(events)
      .where(
        and(
          eq(events.trial_id, trial_id),
          eq(events.execution_id, execution_id),
          eq(events.type, 'provisioning'),
        ),
      )
    return start?.at ?? null
  }

  emptySlot({ number, message_id }: Pick<Slot, 'number' | 'message_id'>): Slot {
    const empty = { trial_id: null, worker_id: null, losses: 0, alone: false, model_free: false }
    return { job_id: this.job.id, number, message_id, retries_left: this.state.request.retries, ...empty }
  }

  /** Withdraws the slot's message, and offers the slot to every worker under a new one. */
  reoffer(slot: Slot): void {
    const message_id = randomUUID()
    this.slots.delete(slot.message_id)
    this.slots.set(message_id, { ...slot, message_id, worker_id: null })
  }

  /** Stores the changes, and either offers the next Trials or ends the Job. */
  async save(): Promise<void> {
    const { store, job, state } = this
    await this.saveSteps()
    if (await this.isHeldBack()) this.dropSlots(({ worker_id }) => worker_id === null)
    else await this.offerSlots()
    await this.saveSlots()
    if (state.spent !== this.stored.state.spent || state.halt !== this.stored.state.halt)
      await store.db.update(queuedRuns).set(state).where(eq(queuedRuns.job_id, job.id))
    if (this.slots.size > 0) return
    const at = new Date().toISOString()
    const finish = { type: 'finish_job', run: job.run, at, ...(await this.ending()) } as const
    await writeUnderLock(store.db, job, [...(await loadClosingSteps(store, job.plan)), finish])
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

  private async ending(): Promise<Halt> {
    if (this.state.halt) return this.state.halt
    const cause = (await this.readWaiting(1)).length > 0 ? this.capCause : null
    return cause ? { ending: 'stopped', reason: null, cause } : { ending: 'completed', reason: null }
  }

  private dropSlots(isDropped: (slot: Slot) => boolean): void {
    for (const slot of this.slots.values()) if (isDropped(slot)) this.slots.delete(slot.message_id)
  }

  /** Leaves one empty slot for each Trial that may start, always with the lowest numbers. */
  private async offerSlots(): Promise<void> {
    const { concurrency } = this.state.request
    const byNumber = new Map([...this.slots.values()].map((slot) => [slot.number, slot]))
    const occupied = [...byNumber.values()].filter(({ trial_id }) => trial_id !== null).length
    let wanted = occupied < concurrency ? (await this.findWaiting(concurrency - occupied)).length : 0
    let number = 0
    for (; wanted > 0; number += 1) {
      const slot = byNumber.get(number)
      if (!slot?.trial_id) wanted -= 1
      if (slot) continue
      const message_id = randomUUID()
      this.slots.set(message_id, this.emptySlot({ number, message_id }))
    }
    this.dropSlots((slot) => slot.trial_id === null && slot.number >= number)
  }

  private async saveSlots(): Promise<void> {
    const { store, job, messages } = this
    const before = new Map(this.stored.slots.map((slot) => [slot.message_id, slot]))
    const withdrawn = [...before.keys()].filter((id) => !this.slots.has(id))
    const fresh = [...this.slots.values()].filter((slot) => before.get(slot.message_id) !== slot)
    for (const chunk of inChunks(withdrawn)) {
      await store.db.delete(slots).where(and(eq(slots.job_id, job.id), inArray(slots.message_id, chunk)))
      await messages.withdraw(store.db, chunk)
    }
    await upsert(store.db, slots, fresh, { key: [slots.job_id, slots.number] })
    const run = { projectId: store.projectId, jobId: job.id, run: job.run }
    const offers = fresh
      .filter(({ message_id }) => !before.has(message_id))
      // Every Job's first slot is filled before any Job's second, so Jobs share the workers evenly.
      .map(({ message_id, alone, number, trial_id }) => ({
        ...run,
        id: message_id,
        alone,
        priority: trial_id ? 0 : -number,
      }))
    await messages.send(store.db, offers)
  }
}
