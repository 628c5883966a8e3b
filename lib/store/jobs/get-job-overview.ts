import { and, asc, eq, or } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { isRescore, type JobLink } from '@/lib/domain/job/plan'
import { projectJob } from '@/lib/results/projection'
import type { Projection, RescoreReport } from '@/lib/results/schemas/job'
import { describeRefusal, withoutRefusals } from '@/lib/results/rescore-report'
import type { CorrectedScore } from '@/lib/results/schemas/reviews'
import { getCorrectedScores } from '../agreement/get-corrected-scores'
import { findQueuedRun } from '../queue/find-queued-run'
import { getRescoreReport } from '../rescore/get-rescore-report'
import type { Store } from '../store'
import { loadTrialStates } from './get-job'
import { listScoredTags } from './get-tag-scores'
import { cachedForJob } from './job-cache'
import { findJob, findJobOrNull, IS_NO_SCAN, type JobRow } from './job-row'
import { loadBusyTimes } from './load-busy-times'
import { withTaskStarts } from './load-task-starts'

const MAX_CHANGES_SHOWN = 200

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
  /** The tags to give scores for. */
  tags: Awaited<ReturnType<typeof listScoredTags>>
  projection: Projection | null
  corrected: CorrectedScore[]
  /** It is or was on the queue, so its page shows buttons in place of commands. */
  was_queued: boolean
  came_from: LinkedJob | null
  /** Oldest first. The versions of a judge are not among them. */
  made_from_it: LinkedJob[]
  /** With only the first of its changes, and the count of them all, and its refusals in words. */
  rescore: AbridgedRescore | null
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
    .where(
      and(
        eq(jobs.project_id, projectId),
        IS_NO_SCAN,
        or(isMadeFromIt, link ? eq(jobs.id, link.job_id) : undefined),
      ),
    )
    .orderBy(asc(jobs.created_at))
  return {
    came_from: link && {
      id: link.job_id,
      name: related.find(({ id }) => id === link.job_id)?.name ?? null,
      link,
    },
    made_from_it: related.flatMap(({ id, name, plan }) => {
      const own = withoutRefusals(plan).link
      return own?.job_id === job.id && !own.tuned ? { id, name, link: own } : []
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

/** A Job's tags and projection, and which Jobs it is tied to by a rerun. */
export async function getJobOverview(store: Store, jobId: string): Promise<JobOverview> {
  const job = await findJob(store, jobId)
  return {
    rescore: await abridgeRescore(store, job),
    was_queued: (await findQueuedRun(store, job.id)) !== null,
    tags: await listScoredTags(store, job),
    projection: await projectPilot(store, job),
    corrected: await getCorrectedScores(store, job),
    ...(await findReruns(store, job)),
  }
}
