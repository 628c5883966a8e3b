import { and, asc, eq, gt } from 'drizzle-orm'
import { events, trials } from '@/db/schema'
import { endOfWatch, type JobProgress, type Watch } from '@/lib/domain/job/progress-event'
import { inPages } from '../in-pages'
import { findJob, isJobInterrupted } from '../jobs/job-row'
import type { Store } from '../store'

const EVENTS_PER_PAGE = 500

function readEvents(
  { db }: Store,
  jobId: string,
  after: number,
): Promise<(JobProgress & { position: number })[]> {
  const { sequence, type: kind, status, timestamp, trial_id, execution_id, message, data } = events
  const { id, agent, task, attempt, verdict, error_code, score, reason } = trials
  const trial = { id, agent, task, attempt, status: trials.status, verdict, error_code, score, reason }
  return db
    .select({
      position: sequence,
      sequence,
      kind,
      status,
      timestamp,
      trial_id,
      execution_id,
      message,
      data,
      trial,
    })
    .from(events)
    .leftJoin(trials, eq(trials.id, trial_id))
    .where(and(eq(events.job_id, jobId), gt(sequence, after)))
    .orderBy(asc(sequence))
    .limit(EVENTS_PER_PAGE)
}

/** A Job's events after the cursor, until nobody is running it. */
export async function watchJob(
  store: Store,
  idOrPrefix: string,
  cursor: number,
): Promise<Watch<JobProgress>> {
  const { id } = await findJob(store, idOrPrefix)
  return async function* () {
    // Read before the events, so that those of a Job that has ended are all there.
    const job = await findJob(store, id)
    for await (const page of inPages(() => readEvents(store, id, cursor))) {
      for (const { position, ...event } of page) {
        cursor = position
        yield event
      }
    }
    return endOfWatch(job.ending === null || job.ending === 'interrupted', isJobInterrupted(store, job))
  }
}
