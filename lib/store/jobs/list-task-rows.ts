import { and, asc, count, desc, eq, inArray, sql } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import type { TaskPin } from '@/lib/domain/job/plan'
import type { TaskQuery } from '@/lib/domain/trial/filter'
import type { TrialState } from '@/lib/domain/trial/trial'
import { summarizeWork, taskMeans, type WorkSummary } from '@/lib/results/agent-result'
import { groupBy, sortByFigure } from '@/lib/results/group'
import { type Choice, MAX_CHOICES } from '@/lib/results/trial-kinds'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { cachedForJob } from './job-cache'
import { findJob, type JobRow } from './job-row'
import { listTaskNames, searchTasks } from './list-task-names'
import { loadTaskStarts } from './load-task-starts'

/** Of one Agent at one Task. A page that drew every attempt would grow with the Job. */
export const MAX_MARKS = 20

const MARKS_PER_PAGE = 400

/** Fewer where each has many Trials, so that a page stays light. */
export function tasksPerPage(jobs: readonly Pick<JobRow, 'plan'>[]): number {
  const marks = jobs.reduce(
    (sum, { plan }) => sum + plan.agents.length * Math.min(plan.attempts, MAX_MARKS),
    0,
  )
  return [50, 25].find((rows) => rows * marks <= MARKS_PER_PAGE) ?? 10
}

export const MARK_COLUMNS = {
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
  superseded: trials.superseded,
  reason: trials.reason,
}

export type AttemptMark = Pick<TrialState, keyof typeof MARK_COLUMNS>

export interface ListedTask {
  name: string
  /** Of its input. */
  start: string
  tags: string[]
  pin: TaskPin
}

export interface TaskRow extends ListedTask {
  /** Every Agent's first attempts at the Task. */
  attempts: AttemptMark[]
  /** Over all of each Agent's attempts. */
  cells: { agent: string; mean: number | null; attempts: number }[]
  /** Per Trial, in a Job of one Agent, where there are no Agents to compare and Tasks take their place. */
  work: Pick<WorkSummary, 'cost_per_trial' | 'latency'> | null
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

async function loadWork({ db }: Store, job: JobRow, names: string[]): Promise<Map<string, TaskRow['work']>> {
  if (job.plan.agents.length > 1) return new Map()
  const rows = await db
    .select()
    .from(trials)
    .where(and(eq(trials.job_id, job.id), inArray(trials.task, names)))
  return new Map(
    [...groupBy(rows, ({ task }) => task)].map(([task, own]) => {
      const { cost_per_trial, latency } = summarizeWork(own)
      return [task, { cost_per_trial, latency }]
    }),
  )
}

/** A page of a Job's Tasks, in the order planned unless another is asked for. */
export async function listTasks(
  store: Store,
  job: JobRow,
  request: PageRequest & TaskQuery,
): Promise<Page<ListedTask>> {
  const { items: shown, total } = await listTaskNames(
    store,
    await searchTasks(store, [job], request),
    request,
  )
  const rows = await store.db
    .select({ name: tasks.name, tags: tasks.tags, pin: tasks.pin })
    .from(tasks)
    .where(and(eq(tasks.job_id, job.id), inArray(tasks.name, shown)))
  const starts = await loadTaskStarts(store, job.id, shown)
  const items = sortByFigure(rows, ({ name }) => shown.indexOf(name)).map((task) => ({
    ...task,
    start: starts.get(task.name) ?? '',
  }))
  return { items, total }
}

/** The same, with each Task's attempts. */
export async function listTaskRows(
  store: Store,
  jobId: string,
  request: PageRequest & TaskQuery,
): Promise<Page<TaskRow>> {
  const job = await findJob(store, jobId)
  const { items: listed, total } = await listTasks(store, job, request)
  const shown = listed.map(({ name }) => name)
  const marks = await store.db
    .select(MARK_COLUMNS)
    .from(trials)
    .where(and(eq(trials.job_id, job.id), inArray(trials.task, shown)))
    .orderBy(asc(trials.attempt))
  const work = await loadWork(store, job, shown)
  const byTask = groupBy(marks, (mark) => mark.task)
  const items = listed.map((task) => ({
    ...task,
    work: work.get(task.name) ?? null,
    ...abridgeAttempts(task.name, byTask.get(task.name) ?? []),
  }))
  return { items, total }
}

/** The tags of a Job's Tasks, each with how many Tasks have it. */
export function countTaskTags(store: Store, job: JobRow): Promise<Choice[]> {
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
