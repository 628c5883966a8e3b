import { and, asc, eq, gt } from 'drizzle-orm'
import { events, trials } from '@/db/schema'
import { finishStepOf, type JobEvent, resumeStepOf, supersedingOf } from '@/lib/domain/job/event'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { ExecutionKey, SetStatusStep, Step } from '@/lib/domain/recorder'
import {
  advanceTrial,
  countFinishedExecutions,
  isExecuting,
  PLANNED,
  type TrialMove,
  type TrialPosition,
  type TrialStatus,
} from '@/lib/domain/trial/status'
import { groupBy } from '@/lib/results/group'
import { loadAuditBatches } from '../audits/load-audits'
import { isAmongIds } from '../search'
import type { Store } from '../store'
import { loadReviews } from '../trials/trial-evidence'
import { findTrial } from '../trials/trial-row'
import { contentSteps, type ExecutionReader, finishStep } from './execution-steps'

type Status = SetStatusStep['status']
const STATUSES: readonly Status[] = ['queued', 'provisioning', 'running', 'scoring']

function asStatus(status: string): Status | undefined {
  return STATUSES.find((known) => known === status)
}

/** By Trial, in order: the first execution of each version that superseded another. */
async function loadVersionStarts({ db }: Store, jobId: string): Promise<Map<string, ExecutionKey[]>> {
  const rows = await db
    .select()
    .from(events)
    .where(and(eq(events.job_id, jobId), eq(events.type, 'queued'), gt(events.execution_id, 0)))
    .orderBy(asc(events.sequence))
  const starts = rows
    .filter((event) => supersedingOf(event).supersedes)
    .map(({ trial_id, execution_id }) => ({ trial_id: String(trial_id), execution_id: Number(execution_id) }))
  return groupBy(starts, ({ trial_id }) => trial_id)
}

/**
 * Turns a Job's events back into the steps that caused them. A step with no time, as imports have, left no event,
 * so it is made up for, again with no time, from where the Trial got to.
 */
export class Replay {
  private readonly positions = new Map<string, TrialPosition>()
  private readonly reviewsGiven = new Map<string, number>()
  private versionStarts?: Map<string, ExecutionKey[]>

  constructor(
    private readonly store: Store,
    private readonly job: JobPlan,
    private readonly readExecution: ExecutionReader,
  ) {}

  async *stepsOf(event: JobEvent): AsyncGenerator<Step> {
    const { type, timestamp: at, trial_id, execution_id, data } = event
    if (type === 'planned' || type === 'retrying') return
    if (type === 'resumed') return yield resumeStepOf(event)
    if (type === 'audited') return yield* this.auditBatch(String(data.audit), String(at))
    if (trial_id === null) {
      yield* this.openContents()
      return yield finishStepOf(event)
    }
    if (execution_id === null) return yield* this.nextReview(trial_id)
    const [key, status] = [{ trial_id, execution_id }, asStatus(type)]
    if (supersedingOf(event).supersedes) return yield* this.supersede({ ...key, ...supersedingOf(event) }, at)
    yield* status ? this.reach(key, status, at) : this.finish(key, data.retrying === true)
  }

  /** The steps that a Trial still lacks to stand where the store has it. */
  async *settle({ id, status, executions }: TrialPosition & { id: string }): AsyncGenerator<Step> {
    const key = { trial_id: id, execution_id: status === 'queued' ? executions : executions - 1 }
    const underWay = asStatus(status)
    if (underWay) yield* this.reach(key, underWay, null)
    else if (executions > 0) yield* this.finish(key, status === 'cancelled' ? 'if failed' : false)
  }

  async *openContents(): AsyncGenerator<Step> {
    for (const [trial_id, { status, executions }] of this.positions) {
      const key = { trial_id, execution_id: executions - 1 }
      if (isExecuting(status)) yield* contentSteps(this.store, key, await this.readExecution(key))
    }
  }

  private positionOf(trialId: string): TrialPosition {
    return this.positions.get(trialId) ?? PLANNED
  }

  /** False when the Trial is there already, or past it. */
  private move({ trial_id, ...key }: ExecutionKey & Omit<TrialMove, 'status'>, status: TrialStatus): boolean {
    const next = advanceTrial(this.positionOf(trial_id), { ...key, status })
    if (next) this.positions.set(trial_id, next)
    return next !== null
  }

  private async *reach(key: ExecutionKey, target: Status, at: string | null): AsyncGenerator<Step> {
    if (key.execution_id > 0) yield* this.finish({ ...key, execution_id: key.execution_id - 1 }, true)
    for (const status of STATUSES.slice(0, STATUSES.indexOf(target) + 1)) {
      // A resume queues again a Trial that the end of its Job cancelled, which has no event of its own.
      const isLogged = status === target && at !== null
      if (this.move(key, status) || isLogged)
        yield { type: 'set_status', ...key, status, at: isLogged ? at : null }
    }
  }

  private async *supersede(
    { supersedes, ...key }: ExecutionKey & Pick<SetStatusStep, 'supersedes'>,
    at: string | null,
  ): AsyncGenerator<Step> {
    yield* this.finish({ ...key, execution_id: key.execution_id - 1 }, false)
    const step: SetStatusStep = { type: 'set_status', ...key, status: 'queued', at, supersedes }
    this.move(step, step.status)
    yield step
  }

  /** A Trial that is cancelled after a failed execution was waiting for its retry. */
  private async *finish(key: ExecutionKey, retry: boolean | 'if failed'): AsyncGenerator<Step> {
    if (key.execution_id < countFinishedExecutions(this.positionOf(key.trial_id))) return
    const rows = await this.readExecution(key)
    const step = finishStep(this.job, key, rows)
    const ended = step.result.status
    const retrying = retry === 'if failed' ? ended === 'failed' : retry
    yield* this.reach(key, ended === 'failed' || ended === 'cancelled' ? 'provisioning' : 'scoring', null)
    yield* contentSteps(this.store, key, rows)
    yield { ...step, retrying }
    this.move(key, ended)
    if (retrying) this.move({ ...key, execution_id: key.execution_id + 1 }, 'queued')
  }

  /** A Trial may have been graded in a version that its source has replaced since. */
  private async *settleForGrading(trial: TrialPosition & { id: string }): AsyncGenerator<Step> {
    this.versionStarts ??= await loadVersionStarts(this.store, this.job.id)
    const { executions, status } = this.positionOf(trial.id)
    const started = executions + Number(status === 'queued')
    const next = this.versionStarts.get(trial.id)?.find(({ execution_id }) => execution_id >= started)
    yield* next ? this.finish({ ...next, execution_id: next.execution_id - 1 }, false) : this.settle(trial)
  }

  private async *auditBatch(name: string, at: string): AsyncGenerator<Step> {
    const { db } = this.store
    for (const batch of await loadAuditBatches(db, this.job.id, { name, at })) {
      const sent = await db
        .select({ id: trials.id, status: trials.status, executions: trials.executions })
        .from(trials)
        .where(isAmongIds(trials.id, batch.trial_ids))
        .orderBy(trials.position)
      for (const trial of sent) yield* this.settleForGrading(trial)
      yield { type: 'plan_audit', ...batch }
    }
  }

  private async *nextReview(trialId: string): AsyncGenerator<Step> {
    yield* this.settleForGrading(await findTrial(this.store, trialId))
    const given = this.reviewsGiven.get(trialId) ?? 0
    this.reviewsGiven.set(trialId, given + 1)
    const review = (await loadReviews(this.store.db, trialId))[given]
    if (review) yield { type: 'add_review', review }
  }
}
