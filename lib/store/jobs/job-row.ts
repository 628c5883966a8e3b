import { and, eq } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { isInterrupted } from '@/lib/domain/job-status'
import type { JobPlan } from '@/lib/domain/plan'
import { isRunnerGone } from '@/lib/system/processes'
import { findById } from '../find-by-id'
import type { Store } from '../store'

export type JobRow = typeof jobs.$inferSelect

export function findJob({ db, projectId }: Store, idOrPrefix: string): Promise<JobRow> {
  return findById(idOrPrefix, {
    noun: 'Job',
    column: jobs.id,
    firstTwo: (condition) =>
      db
        .select()
        .from(jobs)
        .where(and(condition, eq(jobs.project_id, projectId)))
        .limit(2),
  })
}

/** The plan under the name and tags that the Job has now, as an export carries it. */
export async function findCurrentPlan(store: Store, idOrPrefix: string): Promise<JobPlan> {
  const { plan, name, tags } = await findJob(store, idOrPrefix)
  return { ...plan, name, tags }
}

export function isJobInterrupted({
  ending,
  heartbeat_at,
  runner,
}: Pick<JobRow, 'ending' | 'heartbeat_at' | 'runner'>): boolean {
  const processGone = ending === null && isRunnerGone(runner)
  return isInterrupted({ ending, heartbeatAt: heartbeat_at, processGone }, Date.now())
}
