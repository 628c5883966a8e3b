import { and, asc, count, desc, eq, inArray, type SQL, sql } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import type { TaskPin } from '@/lib/domain/job/plan'
import type { TaskOrder, TaskQuery } from '@/lib/domain/trial/filter'
import type { TrialState } from '@/lib/domain/trial/trial'
import { taskMeans } from '@/lib/results/agent-result'
import { groupBy, sortByFigure } from '@/lib/results/group'
import { orderTasks } from '@/lib/results/task-order'
import { type Choice, MAX_CHOICES } from '@/lib/results/trial-kinds'
import { foldForSearch } from '@/lib/viewing/search'
import type { Page, PageRequest } from '../page'
import { listHolds } from '../search'
import type { Store } from '../store'
import { cachedForJob } from './job-cache'
import { findJob, type JobRow } from './job-row'
import { loadTaskStarts } from './load-task-starts'

/** Of one Agent at one Task. A page that drew every attempt would grow with the Job. */
export const MAX_MARKS = 20

const MARK_COLUMNS = {
  id: trials.id,
  agent: trials.agent,
  task: trials.task,
  attempt: trials.attempt,
  status: trials.status,
  verdict: trials.verdict,
  outcome: trials.outcome,
  score: trials.score,
  error_code: trials.error_code,
  stop_reason: trials.stop_reason,
  executions: trials.executions,
  reason: trials.reason,
}

export type AttemptMark = Pick<TrialState, keyof typeof MARK_COLUMNS>

export interface TaskRow {
  name: string
  /** Of its input. */
  start: string
  tags: string[]
  pin: TaskPin
  /** Every Agent's first attempts at the Task. */
  attempts: AttemptMark[]
  /** Over all of each Agent's attempts. */
  cells: { agent: string; mean: number | null; attempts: number }[]
}

async function loadNames({ db }: Store, condition: SQL | undefined, page?: PageRequest): Promise<string[]> {
  const inOrder = db.select({ name: tasks.name }).from(tasks).where(condition).orderBy(asc(tasks.position))
  const rows = await (page ? inOrder.offset(page.offset).limit(page.limit) : inOrder)
  return rows.map(({ name }) => name)
}

function loadOrderedNames(store: Store, job: JobRow, order: TaskOrder): Promise<string[]> {
  return cachedForJob(store, job, {
    name: `tasks by ${order}`,
    async make() {
      const scores = await store.db
        .select({ agent: trials.agent, task: trials.task, outcome: trials.outcome, score: trials.score })
        .from(trials)
        .where(eq(trials.job_id, job.id))
      return orderTasks(await loadNames(store, eq(tasks.job_id, job.id)), scores, order)
    },
  })
}

async function listNames(
  store: Store,
  job: JobRow,
  { offset, limit, named, tag, order }: PageRequest & TaskQuery,
): Promise<Page<string>> {
  const condition = and(eq(tasks.job_id, job.id), tag ? listHolds(tasks.tags, tag) : undefined)
  const part = foldForSearch(named ?? '').trim()
  if (!part && !order) {
    const items = await loadNames(store, condition, { offset, limit })
    return { items, total: await store.db.$count(tasks, condition) }
  }
  let names = await (order ? loadOrderedNames(store, job, order) : loadNames(store, condition))
  if (order && tag) {
    const tagged = new Set(await loadNames(store, condition))
    names = names.filter((name) => tagged.has(name))
  }
  if (part) names = names.filter((name) => foldForSearch(name).includes(part))
  return { items: names.slice(offset, offset + limit), total: names.length }
}

function abridgeAttempts(task: string, marks: AttemptMark[]): Pick<TaskRow, 'attempts' | 'cells'> {
  const byAgent = [...groupBy(marks, ({ agent }) => agent)]
  return {
    attempts: byAgent.flatMap(([, own]) => own.slice(0, MAX_MARKS)),
    cells: byAgent.map(([agent, own]) => ({
      agent,
      mean: taskMeans(own).get(task) ?? null,
      attempts: own.length,
    })),
  }
}

/** A page of a Job's Tasks, in the order planned unless another is asked for. */
export async function listTaskRows(
  store: Store,
  jobId: string,
  request: PageRequest & TaskQuery,
): Promise<Page<TaskRow>> {
  const { db } = store
  const job = await findJob(store, jobId)
  const { items: shown, total } = await listNames(store, job, request)
  const rows = await db
    .select({ name: tasks.name, tags: tasks.tags, pin: tasks.pin })
    .from(tasks)
    .where(and(eq(tasks.job_id, job.id), inArray(tasks.name, shown)))
  const marks = await db
    .select(MARK_COLUMNS)
    .from(trials)
    .where(and(eq(trials.job_id, job.id), inArray(trials.task, shown)))
    .orderBy(asc(trials.attempt))
  const starts = await loadTaskStarts(store, job.id, shown)
  const byTask = groupBy(marks, (mark) => mark.task)
  const items = sortByFigure(rows, ({ name }) => shown.indexOf(name)).map((task) => ({
    ...task,
    start: starts.get(task.name) ?? '',
    ...abridgeAttempts(task.name, byTask.get(task.name) ?? []),
  }))
  return { items, total }
}

/** The tags of a Job's Tasks, each with how many Tasks have it. */
export async function countTaskTags(store: Store, jobId: string): Promise<Choice[]> {
  const job = await findJob(store, jobId)
  return cachedForJob(store, job, {
    name: 'task tags',
    make: () =>
      store.db
        .select({ value: sql<string>`unnest(${tasks.tags})`, count: count() })
        .from(tasks)
        .where(eq(tasks.job_id, job.id))
        .groupBy(sql`1`)
        .orderBy(desc(count()), sql`1`)
        .limit(MAX_CHOICES),
  })
}
