import { and, eq } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import { isRescore, type JobPlan } from '@/lib/domain/job/plan'
import { reportRescore } from '@/lib/results/rescore-report'
import type { RescoreReport } from '@/lib/results/schemas/job'
import type { Store } from '../store'

/** Null for a Job that is no rescore. */
export async function getRescoreReport(store: Store, job: JobPlan): Promise<RescoreReport | null> {
  if (!isRescore(job)) return null
  const { db, projectId } = store
  const { link } = job
  const statesOf = (id: string): Promise<(typeof trials.$inferSelect)[]> =>
    db.select().from(trials).where(eq(trials.job_id, id)).orderBy(trials.position)
  const isHere = await db.$count(jobs, and(eq(jobs.id, link.job_id), eq(jobs.project_id, projectId)))
  return reportRescore(link, isHere ? await statesOf(link.job_id) : null, await statesOf(job.id))
}
