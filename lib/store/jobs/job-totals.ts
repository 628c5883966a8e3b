import { asc, eq } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { jobs, trials } from '@/db/schema'
import { type JobTotals, listedFiguresOf, totalJob } from '@/lib/results/job-totals'
import { shareRead } from '../share-read'
import type { Store } from '../store'
import type { JobRow } from './job-row'

/** The columns of a `CountedTrial`. Reading a Job whole costs by the column. */
export const COUNTED_COLUMNS = {
  agent: trials.agent,
  task: trials.task,
  status: trials.status,
  verdict: trials.verdict,
  outcome: trials.outcome,
  score: trials.score,
  stop_reason: trials.stop_reason,
  latency_ms: trials.latency_ms,
  latency_is_total: trials.latency_is_total,
  spend: trials.spend,
}

export async function rebuildTotals(
  db: Database,
  job: Pick<JobRow, 'id' | 'plan' | 'revision'>,
): Promise<JobTotals> {
  const counted = await db
    .select(COUNTED_COLUMNS)
    .from(trials)
    .where(eq(trials.job_id, job.id))
    .orderBy(asc(trials.position))
  const totals = totalJob(job.plan, counted)
  await db
    .update(jobs)
    .set({ totals, listed_figures: listedFiguresOf(totals), totals_revision: job.revision })
    .where(eq(jobs.id, job.id))
  return totals
}

export async function currentTotals(store: Store, job: JobRow): Promise<JobTotals> {
  if (job.totals && job.totals_revision === job.revision) return job.totals
  return shareRead(store, ['totals', job.id, job.revision], () => rebuildTotals(store.db, job))
}
