import { and, asc, eq, getTableColumns, gt, lte, max } from 'drizzle-orm'
import { events, tasks, trials } from '@/db/schema'
import type { JobEvent } from '@/lib/domain/event'
import { jobEndingSchema } from '@/lib/domain/job-status'
import type { JobPlan } from '@/lib/domain/plan'
import type { ExecutionKey, Step } from '@/lib/domain/recorder'
import type { Store } from '../store'
import { loadReviews } from '../trials/trial-evidence'
import { contentSteps, finishStep } from './execution-steps'
import { inPages } from './in-pages'

const TASKS_PER_PAGE = 100
const ROWS_PER_PAGE = 1_000

async function* planSteps({ db }: Store, job: JobPlan): AsyncGenerator<Step> {
  yield { type: 'plan_job', job }
  const taskPages = inPages((after) =>
    db
      .select()
      .from(tasks)
      .where(and(eq(tasks.job_id, job.id), gt(tasks.position, after)))
      .orderBy(asc(tasks.position))
      .limit(TASKS_PER_PAGE),
  )
  for await (const rows of taskPages)
    yield { type: 'plan_trials', tasks: rows.map(({ plan }) => plan), trials: [] }
  const { id, agent, task, attempt, position } = trials
  const trialPages = inPages((after) =>
    db
      .select({ position, plan: { id, agent, task, attempt } })
      .from(trials)
      .where(and(eq(trials.job_id, job.id), gt(position, after)))
      .orderBy(asc(position))
      .limit(ROWS_PER_PAGE),
  )
  for await (const rows of trialPages)
    yield { type: 'plan_trials', tasks: [], trials: rows.map(({ plan }) => plan) }
}

/** Turns a Job's events back into the steps that caused them. */
class Replay {
  /** By Trial. */
  private readonly open = new Map<string, ExecutionKey>()
  private readonly reviewsGiven = new Map<string, number>()

  constructor(
    private readonly store: Store,
    private readonly job: JobPlan,
  ) {}

  async *stepsOf({
    type,
    status,
    timestamp: at,
    trial_id,
    execution_id,
    message,
    data,
  }: JobEvent): AsyncGenerator<Step> {
    if (type === 'planned' || type === 'retrying') return
    if (type === 'resumed')
      return yield { type: 'heartbeat', run: Number(data.run), at: String(at), runner: null }
    if (type === 'completed' || trial_id === null) {
      yield* this.openContents()
      const ending = jobEndingSchema.parse(status)
      return yield { type: 'finish_job', run: Number(data.run), at, ending, reason: message || null }
    }
    if (execution_id === null) return yield* this.nextReview(trial_id)
    const key = { trial_id, execution_id }
    if (type === 'provisioning') this.open.set(trial_id, key)
    if (type === 'queued' || type === 'provisioning' || type === 'running' || type === 'scoring') {
      return yield { type: 'set_status', ...key, status: type, at }
    }
    this.open.delete(trial_id)
    yield* contentSteps(this.store, key)
    yield finishStep(this.store, this.job, { ...key, retrying: data.retrying === true })
  }

  async *openContents(): AsyncGenerator<Step> {
    for (const key of this.open.values()) yield* contentSteps(this.store, key)
  }

  private async *nextReview(trialId: string): AsyncGenerator<Step> {
    const given = this.reviewsGiven.get(trialId) ?? 0
    this.reviewsGiven.set(trialId, given + 1)
    const review = (await loadReviews(this.store.db, trialId))[given]
    if (review) yield { type: 'add_review', review }
  }
}

/** The store as a source: a Job's steps in their first order. One that is still running is told as it stands now. */
export async function* jobSteps(store: Store, job: JobPlan): AsyncGenerator<Step> {
  const ofJob = eq(events.job_id, job.id)
  const [last] = await store.db
    .select({ sequence: max(events.sequence) })
    .from(events)
    .where(ofJob)
  yield* planSteps(store, job)
  const replay = new Replay(store, job)
  const eventPages = inPages((after) =>
    store.db
      .select({ ...getTableColumns(events), position: events.sequence })
      .from(events)
      .where(and(ofJob, gt(events.sequence, after), lte(events.sequence, last?.sequence ?? 0)))
      .orderBy(asc(events.sequence))
      .limit(ROWS_PER_PAGE),
  )
  for await (const page of eventPages) for (const event of page) yield* replay.stepsOf(event)
  yield* replay.openContents()
}
