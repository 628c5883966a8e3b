import { and, eq, gte, inArray, notInArray, sql } from 'drizzle-orm'
import { jobs, tasks } from '@/db/schema'
import { findJob, NEWEST_FIRST } from '../jobs/job-row'
import type { Store } from '../store'
import { isOfJob } from '../trials/matching-trials'
import { findReinstructedJobs } from './instructions'

const MAX_RELATED = 5
/** Pins are hashes, so the lowest are a random sample. The chance that a Job with half of the Tasks has none of them is 2^-32. */
const DRAWN_PINS = 32
/** Fewer, since the whole plan of each is read from every Job that is searched. */
const DRAWN_PLANS = 8

/**
 * The ids of the newest other Jobs that have at least half of this one's Tasks, under any instructions. A Job with
 * fewer, such as the rerun of one Trial, would narrow the whole comparison to those few.
 */
export async function findRelatedJobs(store: Store, jobId: string, except: string[]): Promise<string[]> {
  const { db, projectId } = store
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
  const sample = await db
    .select({ plan: tasks.plan })
    .from(tasks)
    .where(and(ofJob, eq(tasks.content_hash, sql`any(array${drawn})`)))
    .orderBy(tasks.content_hash)
    .limit(DRAWN_PLANS)
  const reinstructed = await findReinstructedJobs(
    store,
    await findJob(store, jobId),
    sample.map(({ plan }) => plan),
  )
  const ids = [...rows, ...reinstructed].map(({ id }) => id)
  const newest = await db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(inArray(jobs.id, ids), notInArray(jobs.id, except)))
    .orderBy(...NEWEST_FIRST)
    .limit(MAX_RELATED)
  return newest.map(({ id }) => id)
}
