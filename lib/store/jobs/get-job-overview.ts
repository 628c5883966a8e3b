import { and, asc, count, desc, eq, isNotNull, or, sql } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import type { FailureCode, StopReason } from '@/lib/domain/trial/execution'
import { isRescore, type JobLink } from '@/lib/domain/job/plan'
import { wasCutShort } from '@/lib/domain/trial/reason'
import { projectJob } from '@/lib/results/projection'
import type { Projection, RescoreReport } from '@/lib/results/schemas/job'
import { describeRefusal, withoutRefusals } from '@/lib/results/rescore-report'
import { type Choice, countFacet } from '@/lib/results/trial-kinds'
import { findQueuedRun } from '../queue/find-queued-run'
import { getRescoreReport } from '../rescore/get-rescore-report'
import type { Store } from '../store'
import { kindsOfJob } from './count-choices'
import { loadTrialStates } from './get-job'
import { listScoredTags } from './get-tag-scores'
import { cachedForJob } from './job-cache'
import { findJob, findJobOrNull, type JobRow } from './job-row'
import { loadBusyTimes } from './load-busy-times'
import { withTaskStarts } from './load-task-starts'

const MAX_CHANGES_SHOWN = 200

/** A Trial may be in more than one group. */
export interface Problems {
  /** Each with its commonest message. */
  errors: (Choice<FailureCode> & { message: string | null })[]
  /** Only the stop reasons that cut an episode short. */
  stops: Choice<StopReason>[]
  failing: Choice[]
}

export interface LinkedJob {
  id: string
  /** Null when the Job is not in this store. */
  name: string | null
  link: JobLink
}

interface AbridgedRescore extends Omit<RescoreReport, 'refused' | 'changes'> {
  changes: (RescoreReport['changes'][number] & { task_start: string })[]
  changed: number
  refused: string[]
}

export interface JobOverview {
  problems: Problems
  /** The tags to give scores for. */
  tags: Awaited<ReturnType<typeof listScoredTags>>
  projection: Projection | null
  /** It is or was on the queue, so its page shows buttons in place of commands. */
  was_queued: boolean
  came_from: LinkedJob | null
  /** Oldest first. */
  made_from_it: LinkedJob[]
  /** With only the first of its changes, and the count of them all, and its refusals in words. */
  rescore: AbridgedRescore | null
}

function groupErrors({ db }: Store, jobId: string): Promise<Problems['errors']> {
  return db
    .select({
      value: sql<FailureCode>`${trials.error_code}`,
      count: count(),
      message: sql<string | null>`mode() within group (order by ${trials.reason})`,
    })
    .from(trials)
    .where(and(eq(trials.job_id, jobId), isNotNull(trials.error_code)))
    .groupBy(trials.error_code)
    .orderBy(desc(count()), trials.error_code)
}

async function groupProblems(store: Store, job: JobRow): Promise<Problems> {
  const kinds = await kindsOfJob(store, job)
  return {
    errors: await cachedForJob(store, job, { name: 'errors', make: () => groupErrors(store, job.id) }),
    stops: countFacet(kinds, 'stop').filter(({ value }) => wasCutShort(value)),
    failing: countFacet(kinds, 'failing'),
  }
}

async function findReruns(
  { db, projectId }: Store,
  job: JobRow,
): Promise<Pick<JobOverview, 'came_from' | 'made_from_it'>> {
  const { link } = withoutRefusals(job.plan)
  const isMadeFromIt = eq(jobs.linked_job_id, job.id)
  const related = await db
    .select({ id: jobs.id, name: jobs.name, plan: jobs.plan })
    .from(jobs)
    .where(and(eq(jobs.project_id, projectId), or(isMadeFromIt, link ? eq(jobs.id, link.job_id) : undefined)))
    .orderBy(asc(jobs.created_at))
  return {
    came_from: link && {
      id: link.job_id,
      name: related.find(({ id }) => id === link.job_id)?.name ?? null,
      link,
    },
    made_from_it: related.flatMap(({ id, name, plan }) => {
      const own = withoutRefusals(plan).link
      return own?.job_id === job.id ? { id, name, link: own } : []
    }),
  }
}

async function projectPilot(store: Store, { id, plan }: JobRow): Promise<Projection | null> {
  return plan.sample
    ? projectJob(plan, await loadTrialStates(store, id), await loadBusyTimes(store, plan))
    : null
}

async function abridgeRescore(store: Store, job: JobRow): Promise<JobOverview['rescore']> {
  if (!isRescore(job.plan)) return null
  const original = await findJobOrNull(store, job.plan.link.job_id)
  return cachedForJob(store, job, {
    name: 'rescore changes',
    version: `${job.revision} ${original?.revision}`,
    async make() {
      const report = await getRescoreReport(store, job.plan)
      if (!report) return null
      return {
        ...report,
        changes: await withTaskStarts(store, job.id, report.changes.slice(0, MAX_CHANGES_SHOWN)),
        changed: report.changes.length,
        refused: report.refused.map(describeRefusal),
      }
    },
  })
}

/** What went wrong in a Job, and which Jobs it is tied to by a rerun. */
export async function getJobOverview(store: Store, jobId: string): Promise<JobOverview> {
  const job = await findJob(store, jobId)
  return {
    rescore: await abridgeRescore(store, job),
    was_queued: (await findQueuedRun(store, job.id)) !== null,
    problems: await groupProblems(store, job),
    tags: await listScoredTags(store, job.id),
    projection: await projectPilot(store, job),
    ...(await findReruns(store, job)),
  }
}
