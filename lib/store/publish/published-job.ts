import { and, eq, inArray } from 'drizzle-orm'
import { publishedJobs, tasks, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { TaskPlan } from '@/lib/domain/job/plan'
import type { HeartbeatStep } from '@/lib/domain/recorder'
import { isUnderWay, TRIAL_STATUSES, type TrialStatus } from '@/lib/domain/trial/status'
import { findJob, type JobRow } from '../jobs/job-row'
import type { Store } from '../store'

export async function findPublishedJob(store: Store, idOrPrefix: string): Promise<JobRow> {
  const job = await findJob(store, idOrPrefix)
  if (await store.db.$count(publishedJobs, eq(publishedJobs.job_id, job.id))) return job
  throw new TrialbookError(
    'conflict',
    `The Job ${job.id} was run or imported on this server, so nothing can be published into it.`,
  )
}

/** By their names as stored. */
export async function loadTasks(
  { db }: Store,
  jobId: string,
  names: string[],
): Promise<Map<string, TaskPlan>> {
  const rows = await db
    .select({ name: tasks.name, plan: tasks.plan })
    .from(tasks)
    .where(and(eq(tasks.job_id, jobId), inArray(tasks.name, [...new Set(names)])))
  return new Map(rows.map(({ name, plan }) => [name, plan]))
}

/** By the server's clock and without a process id, since the client's clock may be wrong and its process is elsewhere. */
export function heartbeatNow(run: number): HeartbeatStep {
  return { type: 'heartbeat', run, at: new Date().toISOString(), runner: null }
}

export function hasTrialsUnderWay(store: Store, jobId: string): Promise<boolean> {
  return hasTrialsIn(store, jobId, TRIAL_STATUSES.filter(isUnderWay))
}

export async function hasTrialsIn({ db }: Store, jobId: string, statuses: TrialStatus[]): Promise<boolean> {
  const rows = await db
    .select({ id: trials.id })
    .from(trials)
    .where(and(eq(trials.job_id, jobId), inArray(trials.status, statuses)))
    .limit(1)
  return rows.length > 0
}
