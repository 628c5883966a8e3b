import { desc, eq, getTableColumns } from 'drizzle-orm'
import { events, trials } from '@/db/schema'
import type { JobEvent } from '@/lib/domain/event'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { findJob } from './job-row'

export interface LoggedEvent extends JobEvent {
  sequence: number
  /** Null on the Job's own events. */
  trial: { agent: string; task: string; attempt: number } | null
}

/** Newest first. */
export async function listEvents(
  store: Store,
  jobId: string,
  { offset, limit }: PageRequest,
): Promise<Page<LoggedEvent>> {
  const job = await findJob(store, jobId)
  const ofJob = eq(events.job_id, job.id)
  const items = await store.db
    .select({
      ...getTableColumns(events),
      trial: { agent: trials.agent, task: trials.task, attempt: trials.attempt },
    })
    .from(events)
    .leftJoin(trials, eq(trials.id, events.trial_id))
    .where(ofJob)
    .orderBy(desc(events.sequence))
    .offset(offset)
    .limit(limit)
  return { items, total: await store.db.$count(events, ofJob) }
}
