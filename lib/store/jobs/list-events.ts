import { and, desc, eq, getTableColumns, sql } from 'drizzle-orm'
import { events, trials } from '@/db/schema'
import type { JobEvent } from '@/lib/domain/job/event'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { cachedForJob } from './job-cache'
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
  const { db } = store
  const page = db
    .select({ sequence: events.sequence })
    .from(events)
    .where(ofJob)
    .orderBy(desc(events.sequence))
    .offset(offset)
    .limit(limit)
  const items = await db
    .select({
      ...getTableColumns(events),
      trial: { agent: trials.agent, task: trials.task, attempt: trials.attempt },
    })
    .from(events)
    .leftJoin(trials, eq(trials.id, events.trial_id))
    .where(and(ofJob, eq(events.sequence, sql`any(array${page})`)))
    .orderBy(desc(events.sequence))
  // A resume is logged before any Trial changes, and so within a revision.
  const version = `${job.revision} ${job.run}`
  const total = await cachedForJob(store, job, {
    name: 'events',
    version,
    make: () => db.$count(events, ofJob),
  })
  return { items, total }
}
