import { and, asc, eq, gt, inArray, ne, notInArray } from 'drizzle-orm'
import { jobs, tasks } from '@/db/schema'
import { pinBenchmark } from '@/lib/domain/job/pins'
import type { TaskPlan } from '@/lib/domain/job/plan'
import { digestOwnData, evalInstructionsOf, pinWithoutInstructions } from '@/lib/domain/job/task-data'
import { asStoredText } from '@/lib/values/scalars'
import { inPages } from '../in-pages'
import { cachedForJob } from '../jobs/job-cache'
import { findJob, isRunOfEval, type JobRow, NEWEST_FIRST } from '../jobs/job-row'
import type { Store } from '../store'

// The eval's instructions are in every Task's pin, but an edit of them leaves the Tasks as they were.

/** How many of an eval's latest Jobs are searched for a Task under other instructions, which no index finds. */
const MAX_SEARCHED = 20
const TASKS_PER_PAGE = 1_000

function taskPlanPages({ db }: Store, jobId: string, limit: number): AsyncGenerator<{ plan: TaskPlan }[]> {
  return inPages((after) =>
    db
      .select({ position: tasks.position, plan: tasks.plan })
      .from(tasks)
      .where(and(eq(tasks.job_id, jobId), gt(tasks.position, after)))
      .orderBy(asc(tasks.position))
      .limit(limit),
  )
}

export async function loadInstructions(
  store: Store,
  { id, plan }: Pick<JobRow, 'id' | 'plan'>,
): Promise<string | null> {
  for await (const [first] of taskPlanPages(store, id, 1)) return evalInstructionsOf(plan, first!.plan)
  return null
}

/** By the `data` of each Task's pin. They are worked out from the stored Tasks, so that a Job of any release has them. */
export async function loadOwnData(store: Store, job: JobRow): Promise<Map<string, string | null>> {
  async function make(): Promise<[string, string | null][]> {
    const digests: [string, string | null][] = []
    for await (const page of taskPlanPages(store, job.id, TASKS_PER_PAGE))
      for (const { plan } of page) digests.push([plan.pin.data, digestOwnData(job.plan, plan)])
    return digests
  }
  return new Map(await cachedForJob(store, job, { name: 'own data', make }))
}

async function loadPinWithoutInstructions(store: Store, jobId: string): Promise<string> {
  const job = await findJob(store, jobId)
  async function make(): Promise<string> {
    const pins: string[] = []
    for await (const page of taskPlanPages(store, job.id, TASKS_PER_PAGE))
      for (const { plan } of page) pins.push(pinWithoutInstructions(job.plan, plan))
    return pinBenchmark(pins)
  }
  return cachedForJob(store, job, { name: 'pin without instructions', make })
}

export async function differOnlyInInstructions(
  store: Store,
  one: Pick<JobRow, 'id' | 'plan'>,
  other: Pick<JobRow, 'id' | 'plan'>,
): Promise<boolean> {
  if ((await loadInstructions(store, one)) === (await loadInstructions(store, other))) return false
  return (
    (await loadPinWithoutInstructions(store, one.id)) === (await loadPinWithoutInstructions(store, other.id))
  )
}

/** Those of the eval's latest Jobs that ran at least half of `wanted` under other instructions, newest first. */
export async function findReinstructedJobs(
  store: Store,
  job: Pick<JobRow, 'id' | 'plan'>,
  wanted: readonly TaskPlan[],
): Promise<{ id: string; name: string }[]> {
  if (job.plan.origin.kind !== 'run' || wanted.length === 0) return []
  const { db } = store
  const evalName = db.select({ name: jobs.eval_name }).from(jobs).where(eq(jobs.id, job.id))
  const latest = await db
    .select({ id: jobs.id, name: jobs.name })
    .from(jobs)
    .where(and(isRunOfEval(store, evalName), ne(jobs.id, job.id)))
    .orderBy(...NEWEST_FIRST)
    .limit(MAX_SEARCHED)
  const rows = await db
    .select({ job_id: tasks.job_id, plan: tasks.plan })
    .from(tasks)
    .where(
      and(
        inArray(
          tasks.job_id,
          latest.map(({ id }) => id),
        ),
        inArray(
          tasks.name,
          wanted.map(({ name }) => asStoredText(name)),
        ),
        notInArray(
          tasks.content_hash,
          wanted.map(({ pin }) => pin.content_hash),
        ),
      ),
    )
  const pins = new Set(wanted.map((task) => pinWithoutInstructions(job.plan, task)))
  const alike = rows.filter(({ plan }) => pins.has(pinWithoutInstructions(job.plan, plan)))
  return latest.filter(({ id }) => 2 * alike.filter(({ job_id }) => job_id === id).length >= wanted.length)
}
