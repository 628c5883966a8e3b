import { asc, eq } from 'drizzle-orm'
import { trials } from '@/db/schema'
import { describeEnding } from '@/lib/domain/job/ending-cause'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { HoldUp } from '@/lib/domain/job/queued-run'
import { deriveJobStatus } from '@/lib/domain/job/status'
import type { TrialState } from '@/lib/domain/trial/trial'
import { type JobTotals, totalJob, withOpenExecutionsLost } from '@/lib/results/job-totals'
import { reportJob } from '@/lib/results/report'
import { withoutRefusals } from '@/lib/results/rescore-report'
import type { JobReport, JobStanding } from '@/lib/results/schemas/job'
import { OWN_SOURCE } from '@/lib/viewing/job-query'
import { getCorrectedScores } from '../agreement/get-corrected-scores'
import { getReviewResults } from '../agreement/get-review-results'
import { findHoldUp } from '../queue/workers'
import { getRescoreReport } from '../rescore/get-rescore-report'
import type { Store } from '../store'
import { findEvaluation, findJob, isJobInterrupted, type JobRow, type JobSigns } from './job-row'
import { recentTotals } from './job-totals'
import { loadBusyTimes } from './load-busy-times'

export interface JobSummary extends JobStanding {
  tags: string[]
  archived: boolean
  created_at: string
  finished_at: string | null
  /** Changes whenever a Trial does, so a page knows when to read its lists again. */
  revision: number
  plan: JobPlan
  totals: JobTotals
  hold_up: HoldUp | null
}

/** Every Trial of a Job, in the order planned. */
export function loadTrialStates({ db }: Store, jobId: string): Promise<TrialState[]> {
  return db.select().from(trials).where(eq(trials.job_id, jobId)).orderBy(asc(trials.position))
}

export function standingOf(
  store: Store,
  job: JobSigns & Pick<JobRow, 'source'>,
  { statuses, partial }: Pick<JobTotals, 'statuses' | 'partial'>,
): Pick<JobStanding, 'status' | 'interrupted' | 'stopped' | 'partial'> {
  // Another tool need not list the Trials that it never came to, so its word on how the run ended counts too.
  const wasCutOff = job.source !== OWN_SOURCE && job.ending !== 'completed'
  return {
    status: deriveJobStatus(job.ending, statuses),
    interrupted: isJobInterrupted(store, job),
    stopped: job.ending === 'stopped',
    partial: partial || wasCutOff,
  }
}

function withTotals(store: Store, job: JobRow, totals: JobTotals): Omit<JobSummary, 'hold_up'> {
  const { id, name, tags, archived, created_at, finished_at, ending_cause, revision } = job
  const standing = standingOf(store, job, totals)
  return {
    id,
    name,
    tags,
    archived,
    ...standing,
    ending_reason: describeEnding(ending_cause, job.ending_reason),
    ending_cause,
    created_at,
    finished_at,
    revision,
    plan: withoutRefusals(job.plan),
    totals: standing.interrupted ? withOpenExecutionsLost(totals) : totals,
  }
}

export async function summarizeJob(store: Store, job: JobRow): Promise<JobSummary> {
  const { totals, revision } = await recentTotals(store, job)
  return { ...withTotals(store, { ...job, revision }, totals), hold_up: await findHoldUp(store, job) }
}

export async function getJob(store: Store, idOrPrefix: string): Promise<JobSummary> {
  return summarizeJob(store, await findJob(store, idOrPrefix))
}

async function completeReport(
  store: Store,
  job: JobRow,
  totals: JobTotals,
  states: readonly TrialState[],
): Promise<JobReport> {
  const summary = withTotals(store, job, totals)
  const report = reportJob(summary, summary.totals, states, await loadBusyTimes(store, job.plan))
  const rescore = await getRescoreReport(store, job.plan)
  const hold_up = await findHoldUp(store, job)
  const reviews = await getReviewResults(store, job.id)
  const graded = { corrected: await getCorrectedScores(store, job), ...(reviews.length > 0 && { reviews }) }
  return { ...report, ...graded, ...(rescore && { rescore }), ...(hold_up && { hold_up }) }
}

/** Counts the very Trials that it lists, so the two agree even while the Job runs. */
export async function getJobReport(store: Store, idOrPrefix: string): Promise<JobReport> {
  const job = await findEvaluation(store, idOrPrefix)
  const states = await loadTrialStates(store, job.id)
  return completeReport(store, job, totalJob(job.plan, states), states)
}

/** The report without its Trials, from the stored totals. Only a pilot's Trials are read, for its projection. */
export async function getJobFigures(
  store: Store,
  idOrPrefix: string,
): Promise<Omit<JobReport, 'trials'> & Pick<JobTotals, 'statuses'>> {
  const job = await findEvaluation(store, idOrPrefix)
  const { totals } = await recentTotals(store, job)
  const states = job.plan.sample ? await loadTrialStates(store, job.id) : []
  const { trials, ...figures } = await completeReport(store, job, totals, states)
  return { ...figures, statuses: totals.statuses }
}
