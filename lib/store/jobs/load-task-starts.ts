import { and, asc, eq, inArray } from 'drizzle-orm'
import { tasks } from '@/db/schema'
import type { TaskPlan } from '@/lib/domain/job/plan'
import { oneLine } from '@/lib/values/format'
import { asStoredText } from '@/lib/values/scalars'
import { askedIn, SAMPLED_TASKS, withoutSharedOpening } from '@/lib/viewing/task-text'
import type { Store } from '../store'

const START_LENGTH = 280

/** Gives the start of a Task's input on one line, which is empty where none was recorded. */
export async function taskStartReader({ db }: Store, jobId: string): Promise<(task: TaskPlan) => string> {
  const first = await db
    .select({ plan: tasks.plan })
    .from(tasks)
    .where(eq(tasks.job_id, jobId))
    .orderBy(asc(tasks.position))
    .limit(SAMPLED_TASKS)
  const others = first.map(({ plan }) => askedIn(plan))
  return (task) => asStoredText(oneLine(withoutSharedOpening(askedIn(task), others), START_LENGTH))
}

/** By name, for the Tasks of one page. The Job must be one that `findJob` gave. Not for a reviewer's eyes. */
export async function loadTaskStarts(
  store: Store,
  jobId: string,
  names: readonly string[],
): Promise<Map<string, string>> {
  const startOf = await taskStartReader(store, jobId)
  const rows = await store.db
    .select({ name: tasks.name, plan: tasks.plan })
    .from(tasks)
    .where(and(eq(tasks.job_id, jobId), inArray(tasks.name, [...new Set(names)])))
  return new Map(rows.map(({ name, plan }) => [name, startOf(plan)]))
}

/** The rows of one page, each with the start of its Task's input. */
export async function withTaskStarts<Row extends { task: string }>(
  store: Store,
  jobId: string,
  rows: readonly Row[],
): Promise<(Row & { task_start: string })[]> {
  const starts = await loadTaskStarts(
    store,
    jobId,
    rows.map(({ task }) => task),
  )
  return rows.map((row) => ({ ...row, task_start: starts.get(row.task) ?? '' }))
}
