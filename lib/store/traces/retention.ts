import { and, asc, eq, inArray, isNull, lt, sql } from 'drizzle-orm'
import { events, jobs, receivedTraces, traceRetention, trials, waitingSpans } from '@/db/schema'
import { readForm } from '@/lib/domain/form'
import { type Retention, retentionForm } from '@/lib/domain/traces/retention'
import { groupBy } from '@/lib/results/group'
import { deleteJob } from '../jobs/delete-job'
import { lockJob } from '../recorder/locked-job'
import type { Store } from '../store'
import { deleteTrials, TRIALS_DELETED_AT_ONCE } from '../trials/delete-trials'
import { dropUnused } from './trace-jobs'

export async function getRetention({ db, projectId }: Store): Promise<Retention> {
  const [row] = await db.select().from(traceRetention).where(eq(traceRetention.project_id, projectId))
  return { days: row?.days ?? null }
}

export async function setRetention({ db, projectId }: Store, form: Retention): Promise<void> {
  const { days } = readForm(retentionForm, form)
  if (days === null) await db.delete(traceRetention).where(eq(traceRetention.project_id, projectId))
  else {
    await db
      .insert(traceRetention)
      .values({ project_id: projectId, days })
      .onConflictDoUpdate({ target: traceRetention.project_id, set: { days } })
  }
}

/** A Job that would be left empty goes too. */
async function deleteTraces(store: Store, jobId: string, ids: string[]): Promise<void> {
  const { db, projectId } = store
  if ((await db.$count(trials, eq(trials.job_id, jobId))) === ids.length) return deleteJob(store, jobId)
  await db.transaction(async (tx) => {
    const job = await lockJob(tx, projectId, jobId)
    await tx.delete(events).where(and(eq(events.job_id, jobId), inArray(events.trial_id, ids)))
    await dropUnused(tx, job, await deleteTrials({ ...store, db: tx }, ids))
    await tx
      .update(jobs)
      .set({ revision: sql`${jobs.revision} + 1` })
      .where(eq(jobs.id, jobId))
  })
}

/** In every project: the traces that are past its retention, and the spans that no model call joined in time. */
export async function deleteExpiredTraces(store: Store, stop?: AbortSignal): Promise<void> {
  const { db } = store
  const { received_at, due_at } = waitingSpans
  await db.delete(waitingSpans).where(and(isNull(due_at), lt(received_at, sql`now() - interval '1 hour'`)))
  for (const { project_id: projectId, days } of await db.select().from(traceRetention)) {
    const isExpired = lt(receivedTraces.received_at, sql`now() - make_interval(days => ${days})`)
    for (let found = TRIALS_DELETED_AT_ONCE; found === TRIALS_DELETED_AT_ONCE && !stop?.aborted;) {
      const expired = await db
        .select({ id: trials.id, jobId: trials.job_id })
        .from(receivedTraces)
        .innerJoin(trials, eq(trials.id, receivedTraces.trial_id))
        .where(and(eq(receivedTraces.project_id, projectId), isExpired))
        .orderBy(asc(receivedTraces.received_at))
        .limit(TRIALS_DELETED_AT_ONCE)
      for (const [jobId, own] of groupBy(expired, (trial) => trial.jobId))
        await deleteTraces(
          { ...store, projectId },
          jobId,
          own.map(({ id }) => id),
        )
      found = expired.length
    }
  }
}
