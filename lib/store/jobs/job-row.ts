import { and, asc, desc, eq, ne, or, type SQL, sql, type SQLWrapper } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { isInterrupted } from '@/lib/domain/job/status'
import { parseLatest } from '@/lib/domain/job/latest'
import { type JobPlan, originalOf, refuseScan, takesLiveTraces } from '@/lib/domain/job/plan'
import { scannedJobIds } from '@/lib/domain/scan/scan'
import { SCAN_SOURCE } from '@/lib/domain/scan/source-name'
import { isFolderFinished } from '@/lib/formats/job-folder/control'
import { isRunnerGone } from '@/lib/system/processes'
import { jobDirectory } from '@/lib/system/settings'
import { idSchema } from '@/lib/values/scalars'
import { OWN_SOURCE } from '@/lib/viewing/job-query'
import { describeMixUp, idStartsWith } from '../find-by-id'
import { listHolds } from '../search'
import type { Store } from '../store'

export type JobRow = typeof jobs.$inferSelect

const MAX_CANDIDATES = 10
const GROWING_MS = 10_000

export const NEWEST_FIRST = [desc(jobs.created_at), desc(jobs.id)]

/** A scan is found only by its id, and on the Job that it scans. */
export const IS_NO_SCAN = ne(jobs.source, SCAN_SOURCE)

/** The project's unarchived Jobs in which Trialbook ran this eval. */
export function isRunOfEval({ projectId }: Store, evalName: string | SQLWrapper): SQL | undefined {
  return and(
    eq(jobs.project_id, projectId),
    eq(jobs.eval_name, evalName),
    eq(jobs.source, OWN_SOURCE),
    eq(jobs.archived, false),
  )
}

/** The Job at the top of the Jobs list: never an archived one, and an import by when it ran. */
async function findLatestJob({ db, projectId }: Store, tag: string | null): Promise<JobRow> {
  const tagged = tag === null ? undefined : listHolds(jobs.tags, tag)
  const [job] = await db
    .select()
    .from(jobs)
    .where(and(eq(jobs.project_id, projectId), eq(jobs.archived, false), IS_NO_SCAN, tagged))
    .orderBy(...NEWEST_FIRST)
    .limit(1)
  if (job) return job
  const which = tag === null ? 'latest Job' : `Job with the tag "${tag}"`
  throw new TrialbookError('not_found', `There is no ${which}. Archived Jobs do not count.`, {
    missing: 'Job',
  })
}

function describeCandidates(typed: string, found: JobRow[]): string {
  const lines = found.slice(0, MAX_CANDIDATES).map(({ id, created_at, name, tags, archived }) => {
    const marks = [...tags, ...(archived ? ['archived'] : [])].join(', ')
    return `  ${id}  ${created_at.slice(0, 16).replace('T', ' ')} UTC  ${name}${marks && ` (${marks})`}`
  })
  const older = found.length > MAX_CANDIDATES ? ['  And older ones.'] : []
  return [`More than one Job goes by "${typed}". Give the id of one:`, ...lines, ...older].join('\n')
}

/** Takes an id, any unique start of one, a name that only one Job has, `latest` or `latest:TAG`. */
export async function findJob(store: Store, typed: string): Promise<JobRow> {
  const latest = parseLatest(typed)
  if (latest) return findLatestJob(store, latest.tag)
  const isId = idSchema.safeParse(typed).success
  const hasName = isId ? undefined : sql`lower(${jobs.name}) = lower(${sql.param(typed.trim(), jobs.name)})`
  const found = await store.db
    .select()
    .from(jobs)
    .where(and(eq(jobs.project_id, store.projectId), or(idStartsWith(jobs.id, 'Job', typed), hasName)))
    .orderBy(...NEWEST_FIRST)
    .limit(MAX_CANDIDATES + 1)
  if (found.length > 1) throw new TrialbookError('usage', describeCandidates(typed, found))
  if (found[0]) return found[0]
  const name = isId ? '' : ', or that name'
  const mixUp = describeMixUp('Job', typed)
  throw new TrialbookError('not_found', `No Job has an id that starts with "${typed}"${name}.${mixUp}`, {
    missing: 'Job',
  })
}

/** As `findJob`, for what makes no sense of a scan. */
export async function findEvaluation(store: Store, typed: string): Promise<JobRow> {
  const job = await findJob(store, typed)
  refuseScan(job.plan)
  return job
}

/** The plan under the name and tags that the Job has now, as an export carries it. */
export async function findCurrentPlan(store: Store, idOrPrefix: string): Promise<JobPlan> {
  const { plan, name, tags } = await findEvaluation(store, idOrPrefix)
  return { ...plan, name, tags }
}

export type JobSigns = Pick<JobRow, 'id' | 'ending' | 'heartbeat_at' | 'runner' | 'queued'>

export function isJobInterrupted(
  { home }: Store,
  { id, ending, heartbeat_at, runner, queued }: JobSigns,
): boolean {
  if (queued) return false
  // A runner that has finished exits before the store has read the end of its folder.
  const processGone = ending === null && isRunnerGone(runner) && !isFolderFinished(jobDirectory(home, id))
  return isInterrupted({ ending, heartbeatAt: heartbeat_at, processGone }, Date.now())
}

/** It has not ended, and somebody is still running it. */
export function isJobLive(store: Store, job: JobSigns): boolean {
  return job.ending === null && !isJobInterrupted(store, job)
}

/** It is being run, or has just had traces. */
export function isJobGrowing(store: Store, job: JobRow): boolean {
  const sinceLast = Date.now() - Date.parse(job.finished_at ?? '')
  return isJobLive(store, job) || (takesLiveTraces(job.plan) && sinceLast < GROWING_MS)
}

/** By its whole id. */
export async function findJobOrNull({ db, projectId }: Store, id: string): Promise<JobRow | null> {
  const [job] = await db
    .select()
    .from(jobs)
    .where(and(eq(jobs.id, id), eq(jobs.project_id, projectId)))
  return job ?? null
}

/** The scans of a Job, newest first. */
export function findScans({ db, projectId }: Store, jobId: string): Promise<JobRow[]> {
  return db
    .select()
    .from(jobs)
    .where(and(eq(jobs.linked_job_id, jobId), eq(jobs.project_id, projectId), eq(jobs.source, SCAN_SOURCE)))
    .orderBy(...NEWEST_FIRST)
}

/** The scans of a Job, and those of other Jobs that held its Trials against theirs. */
export async function findScansReading({ db, projectId }: Store, jobId: string): Promise<JobRow[]> {
  const all = await db
    .select()
    .from(jobs)
    .where(and(eq(jobs.project_id, projectId), eq(jobs.source, SCAN_SOURCE)))
  return all.filter(({ plan: { scan } }) => scan && scannedJobIds(scan).includes(jobId))
}

/** The Jobs that were made from this one, oldest first. */
export function findLinkedJobs({ db, projectId }: Store, jobId: string): Promise<JobRow[]> {
  return db
    .select()
    .from(jobs)
    .where(and(eq(jobs.linked_job_id, jobId), eq(jobs.project_id, projectId)))
    .orderBy(asc(jobs.created_at))
}

/** Those that have ended and carried its Trials over, as a rescore or by reuse. The versions of a judge are not among them. */
export async function findCarryingJobs(store: Store, jobId: string): Promise<JobRow[]> {
  const linked = await findLinkedJobs(store, jobId)
  return linked.filter(({ plan, ending }) => originalOf(plan) && !plan.link?.tuned && ending !== null)
}
