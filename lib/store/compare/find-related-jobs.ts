import { and, eq, gte, inArray, notInArray, sql } from 'drizzle-orm'
import { jobs, tasks } from '@/db/schema'
import { NEWEST_FIRST } from '../jobs/job-row'
import type { Store } from '../store'
import { isOfJob } from '../trials/matching-trials'

const MAX_RELATED = 5
/** Pins are hashes, so the lowest are a random sample. The chance that a Job with half of the Tasks has none of them is 2^-32. */
const DRAWN_PINS = 32

/**
 * The ids of the newest other Jobs that have at least half of this one's Tasks, by pin. A Job with fewer, such as the
 * rerun of one Trial, would narrow the whole comparison to those few.
 */
export async function findRelatedJobs(
  { db, projectId }: Store,
  jobId: string,
  except: string[],
): Promise<string[]> {
  const ofJob = isOfJob(tasks.job_id, jobId)
  const pins = db.select({ pin: tasks.content_hash }).from(tasks).where(ofJob)
  const half = Math.ceil((await db.$count(tasks, ofJob)) / 2)
  if (half === 0) return []
  const drawn = db
    .select({ pin: tasks.content_hash })
    .from(tasks)
    .where(ofJob)
    .orderBy(tasks.content_hash)
    .limit(DRAWN_PINS)
  const candidates = db
    .selectDistinct({ id: tasks.job_id })
    .from(tasks)
    .where(eq(tasks.content_hash, sql`any(array${drawn})`))
  const newestFirst = db
    .select({ id: jobs.id })
    .from(jobs)
    .where(
      and(
        eq(jobs.project_id, projectId),
        eq(jobs.archived, false),
        notInArray(jobs.id, except),
        eq(jobs.id, sql`any(array${candidates})`),
      ),
    )
    .orderBy(...NEWEST_FIRST)
    .as('others')
  // Counted Job by Job until there are enough. `is true` has the pins read once into a hash.
  const isShared = sql`(${inArray(tasks.content_hash, pins)}) is true`
  const inCommon = db.$count(tasks, and(eq(tasks.job_id, newestFirst.id), isShared))
  const rows = await db.select().from(newestFirst).where(gte(inCommon, half)).limit(MAX_RELATED)
  return rows.map(({ id }) => id)
}
