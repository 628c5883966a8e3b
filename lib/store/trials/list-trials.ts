import { and, asc, eq, gt, type SQL } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { TrialFilter } from '@/lib/domain/trial-filter'
import { findJob } from '../jobs/job-row'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import type { StoredTrial } from './trial-row'

export function matchingTrials(jobId: string, filter: TrialFilter): SQL | undefined {
  return and(
    eq(trials.job_id, jobId),
    filter.agent ? eq(trials.agent, filter.agent) : undefined,
    filter.task ? eq(trials.task, filter.task) : undefined,
    filter.verdict ? eq(trials.verdict, filter.verdict) : undefined,
    filter.stop ? eq(trials.stop_reason, filter.stop) : undefined,
    filter.retried ? gt(trials.executions, 1) : undefined,
  )
}

/** In the order planned. */
export async function listTrials(
  store: Store,
  jobId: string,
  { offset, limit, ...filter }: PageRequest & TrialFilter,
): Promise<Page<StoredTrial>> {
  const job = await findJob(store, jobId)
  const condition = matchingTrials(job.id, filter)
  const items = await store.db
    .select()
    .from(trials)
    .where(condition)
    .orderBy(asc(trials.position))
    .offset(offset)
    .limit(limit)
  return { items, total: await store.db.$count(trials, condition) }
}
