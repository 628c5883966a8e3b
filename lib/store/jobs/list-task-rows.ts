import { and, asc, count, desc, eq, getTableColumns, inArray, sql } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import type { TaskPin } from '@/lib/domain/plan'
import { foldForSearch } from '@/lib/domain/viewing/search'
import type { TrialState } from '@/lib/domain/trial'
import type { TaskQuery } from '@/lib/domain/trial-filter'
import { groupBy, sortByFigure } from '@/lib/results/group'
import { orderTasks } from '@/lib/results/task-order'
import { type Choice, MAX_CHOICES } from '@/lib/results/trial-kinds'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { hasTag } from '../trials/matching-trials'
import { findJob } from './job-row'

export type AttemptMark = Pick<
  TrialState,
  | 'id'
  | 'agent'
  | 'task'
  | 'attempt'
  | 'status'
  | 'verdict'
  | 'outcome'
  | 'score'
  | 'error_code'
  | 'stop_reason'
  | 'executions'
  | 'reason'
>

export interface TaskRow {
  name: string
  tags: string[]
  pin: TaskPin
  /** Every Agent's attempts at the Task. */
  attempts: AttemptMark[]
}

async function listNames(
  { db }: Store,
  jobId: string,
  { offset, limit, named, tag, order }: PageRequest & TaskQuery,
): Promise<Page<string>> {
  const condition = and(eq(tasks.job_id, jobId), tag ? hasTag(tag) : undefined)
  const inOrder = db.select({ name: tasks.name }).from(tasks).where(condition).orderBy(asc(tasks.position))
  const part = foldForSearch(named ?? '').trim()
  if (!part && !order) {
    const rows = await inOrder.offset(offset).limit(limit)
    return { items: rows.map(({ name }) => name), total: await db.$count(tasks, condition) }
  }
  let names = (await inOrder).map(({ name }) => name).filter((name) => foldForSearch(name).includes(part))
  if (order) {
    const scores = await db
      .select({ agent: trials.agent, task: trials.task, outcome: trials.outcome, score: trials.score })
      .from(trials)
      .where(eq(trials.job_id, jobId))
    names = orderTasks(names, scores, order)
  }
  return { items: names.slice(offset, offset + limit), total: names.length }
}

/** A page of a Job's Tasks, in the order planned unless another is asked for. */
export async function listTaskRows(
  store: Store,
  jobId: string,
  request: PageRequest & TaskQuery,
): Promise<Page<TaskRow>> {
  const { db } = store
  const job = await findJob(store, jobId)
  const { items: shown, total } = await listNames(store, job.id, request)
  const rows = await db
    .select()
    .from(tasks)
    .where(and(eq(tasks.job_id, job.id), inArray(tasks.name, shown)))
  const { job_id, spend, ...markColumns } = getTableColumns(trials)
  const marks = await db
    .select(markColumns)
    .from(trials)
    .where(and(eq(job_id, job.id), inArray(trials.task, shown)))
    .orderBy(asc(trials.attempt))
  const byTask = groupBy(marks, (mark) => mark.task)
  const items = sortByFigure(rows, ({ name }) => shown.indexOf(name)).map(({ name, tags, plan }) => ({
    name,
    tags,
    pin: plan.pin,
    attempts: byTask.get(name) ?? [],
  }))
  return { items, total }
}

/** The tags of a Job's Tasks, each with how many Tasks have it. */
export function countTaskTags({ db }: Store, jobId: string): Promise<Choice[]> {
  return db
    .select({ value: sql<string>`unnest(${tasks.tags})`, count: count() })
    .from(tasks)
    .where(eq(tasks.job_id, jobId))
    .groupBy(sql`1`)
    .orderBy(desc(count()), sql`1`)
    .limit(MAX_CHOICES)
}
