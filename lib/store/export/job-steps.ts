import { and, asc, eq, getTableColumns, gt, isNotNull, isNull, lte, max, type SQL } from 'drizzle-orm'
import { events, tasks, trials } from '@/db/schema'
import type { JobEvent } from '@/lib/domain/job/event'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { annotationPages } from '../annotations/read-annotations'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'
import { inPages } from '../in-pages'
import { openExecutions } from './execution-steps'
import { trialPages } from './trial-pages'
import { Replay } from './replay'

const TASKS_PER_PAGE = 100
const EVENTS_PER_PAGE = 1_000

async function* planSteps(store: Store, job: JobPlan, isTold: SQL | undefined): AsyncGenerator<Step> {
  yield { type: 'plan_job', job }
  const taskPages = inPages((after) =>
    store.db
      .select({ position: tasks.position, plan: tasks.plan })
      .from(tasks)
      .where(and(eq(tasks.job_id, job.id), gt(tasks.position, after)))
      .orderBy(asc(tasks.position))
      .limit(TASKS_PER_PAGE),
  )
  for await (const rows of taskPages)
    yield { type: 'plan_trials', tasks: rows.map(({ plan }) => plan), trials: [] }
  for await (const rows of trialPages(store, isTold)) {
    yield {
      type: 'plan_trials',
      tasks: [],
      trials: rows.map(({ id, agent, task, attempt }) => ({ id, agent, task, attempt })),
    }
  }
}

async function lastSequence({ db }: Store, condition: SQL | undefined): Promise<number> {
  const [last] = await db
    .select({ sequence: max(events.sequence) })
    .from(events)
    .where(condition)
  return last?.sequence ?? 0
}

async function* eventsWhere({ db }: Store, condition: SQL | undefined): AsyncGenerator<JobEvent> {
  const pages = inPages((after) =>
    db
      .select({ ...getTableColumns(events), position: events.sequence })
      .from(events)
      .where(and(condition, gt(events.sequence, after)))
      .orderBy(asc(events.sequence))
      .limit(EVENTS_PER_PAGE),
  )
  for await (const page of pages) yield* page
}

/** The store as a source: a Job's steps in their first order. One that is still running is told as far as it has got. */
export async function* jobSteps(store: Store, job: JobPlan): AsyncGenerator<Step> {
  const {
    run,
    ending,
    ending_reason: reason,
    ending_cause: cause,
    finished_at: at,
  } = await findJob(store, job.id)
  const ofJob = eq(events.job_id, job.id)
  const lastMove = await lastSequence(store, and(ofJob, isNotNull(events.execution_id)))
  const last = await lastSequence(store, ofJob)
  // A Job of live traces gains Trials while it is read.
  const isOwn = eq(trials.job_id, job.id)
  const [latest] = await store.db
    .select({ position: max(trials.position) })
    .from(trials)
    .where(isOwn)
  const isTold = and(isOwn, lte(trials.position, latest?.position ?? 0))
  yield* planSteps(store, job, isTold)

  const replay = new Replay(store, job, await openExecutions(store, job.id))
  for await (const event of eventsWhere(store, and(ofJob, lte(events.sequence, lastMove))))
    yield* replay.stepsOf(event)
  // Steps that left no event still come before the Job's end. A run's all have one, and its Trials may have moved on.
  if (ending !== null || job.origin.kind === 'import') {
    for await (const rows of trialPages(store, isTold)) for (const trial of rows) yield* replay.settle(trial)
  }
  const closing = and(
    ofJob,
    gt(events.sequence, lastMove),
    lte(events.sequence, last),
    isNull(events.execution_id),
  )
  for await (const event of eventsWhere(store, closing)) yield* replay.stepsOf(event)
  yield* replay.openContents()
  for await (const annotations of annotationPages(store, job.id)) yield { type: 'annotate', annotations }
  if (ending !== null) yield { type: 'finish_job', run, at, ending, reason, ...(cause && { cause }) }
}
