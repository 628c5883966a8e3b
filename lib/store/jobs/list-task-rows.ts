import { and, asc, eq, inArray } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import type { TaskPin } from '@/lib/domain/plan'
import type { TrialState } from '@/lib/domain/trial'
import { groupBy } from '@/lib/results/group'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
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

/** A page of a Job's Tasks, in the order planned. */
export async function listTaskRows(
  store: Store,
  jobId: string,
  { offset, limit }: PageRequest,
): Promise<Page<TaskRow>> {
  const { db } = store
  const job = await findJob(store, jobId)
  const ofJob = eq(tasks.job_id, job.id)
  const rows = await db
    .select()
    .from(tasks)
    .where(ofJob)
    .orderBy(asc(tasks.position))
    .offset(offset)
    .limit(limit)
  const {
    id,
    agent,
    task,
    attempt,
    status,
    verdict,
    outcome,
    score,
    error_code,
    stop_reason,
    executions,
    reason,
  } = trials
  const marks = await db
    .select({
      id,
      agent,
      task,
      attempt,
      status,
      verdict,
      outcome,
      score,
      error_code,
      stop_reason,
      executions,
      reason,
    })
    .from(trials)
    .where(
      and(
        eq(trials.job_id, job.id),
        inArray(
          task,
          rows.map(({ name }) => name),
        ),
      ),
    )
    .orderBy(asc(attempt))
  const byTask = groupBy(marks, (mark) => mark.task)
  const items = rows.map(({ name, tags, plan }) => ({
    name,
    tags,
    pin: plan.pin,
    attempts: byTask.get(name) ?? [],
  }))
  return { items, total: await db.$count(tasks, ofJob) }
}
