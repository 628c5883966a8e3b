import { and, count, desc, eq, gte, inArray, notInArray } from 'drizzle-orm'
import { jobs, tasks } from '@/db/schema'
import type { Store } from '../store'

const MAX_RELATED = 5

/**
 * The ids of the newest other Jobs that have at least half of this one's Tasks, by pin. A Job with fewer, such as the
 * rerun of one Trial, would narrow the whole comparison to those few.
 */
export async function findRelatedJobs(
  { db, projectId }: Store,
  jobId: string,
  except: string[],
): Promise<string[]> {
  const ofJob = eq(tasks.job_id, jobId)
  const pins = db.select({ pin: tasks.content_hash }).from(tasks).where(ofJob)
  const half = Math.ceil((await db.$count(tasks, ofJob)) / 2)
  const rows = await db
    .select({ id: jobs.id })
    .from(jobs)
    .innerJoin(tasks, eq(tasks.job_id, jobs.id))
    .where(
      and(
        eq(jobs.project_id, projectId),
        eq(jobs.archived, false),
        notInArray(jobs.id, except),
        inArray(tasks.content_hash, pins),
      ),
    )
    .groupBy(jobs.id)
    .having(gte(count(), half))
    .orderBy(desc(jobs.created_at), desc(jobs.id))
    .limit(MAX_RELATED)
  return rows.map(({ id }) => id)
}
