import { rm } from 'node:fs/promises'
import { and, eq, inArray, type SQL, sql } from 'drizzle-orm'
import type { PgTable } from 'drizzle-orm/pg-core'
import { deletedJobs, events, jobCache, jobs, records, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { jobDirectory } from '@/lib/system/settings'
import type { Store } from '../store'
import { deleteTrials, TRIALS_DELETED_AT_ONCE } from '../trials/delete-trials'
import { collectBlobsOfKilledImports } from '../unused-blobs'
import { findJob, findScansReading, isJobLive } from './job-row'

/** Holds a Job while it is being deleted. */
const NO_PROJECT = ''
const ROWS_AT_ONCE = 10_000

function cannotDelete(name: string): TrialbookError {
  const problem = `${name} is being run, so it cannot be deleted.`
  return new TrialbookError('conflict', `${problem} Wait for it to end, or cancel it first.`)
}

/** From here on nobody sees the Job, however long its rows take to go. */
function hide(store: Store, jobId: string): Promise<void> {
  return store.db.transaction(async (tx) => {
    const [job] = await tx.select().from(jobs).where(eq(jobs.id, jobId)).for('update')
    if (job && isJobLive(store, job)) throw cannotDelete(job.name)
    await tx.insert(deletedJobs).values({ id: jobId }).onConflictDoNothing()
    // Imported again, the Job counts its revisions anew, and its rescores would take an old comparison for current.
    const madeFromIt = tx.select({ id: jobs.id }).from(jobs).where(eq(jobs.linked_job_id, jobId))
    await tx.delete(jobCache).where(inArray(jobCache.job_id, madeFromIt))
    await tx.update(jobs).set({ project_id: NO_PROJECT, linked_job_id: null }).where(eq(jobs.id, jobId))
  })
}

/** For rows of which there may be any number. */
async function deleteInSteps({ db }: Store, table: PgTable, where: SQL): Promise<void> {
  const some = sql`ctid = any(array(select ctid from ${table} where ${where} limit ${ROWS_AT_ONCE}))`
  while (
    (
      await db
        .delete(table)
        .where(some)
        .returning({ one: sql`1` })
    ).length === ROWS_AT_ONCE
  );
}

/** False when the Job has no Trial left. */
async function deleteSomeTrials(store: Store, jobId: string): Promise<boolean> {
  const { db } = store
  const some = await db
    .select({ id: trials.id })
    .from(trials)
    .where(eq(trials.job_id, jobId))
    .limit(TRIALS_DELETED_AT_ONCE)
  if (some.length === 0) return false
  const ids = some.map(({ id }) => id)
  await deleteInSteps(store, records, inArray(records.trial_id, ids))
  await db.transaction((tx) => deleteTrials({ ...store, db: tx }, ids))
  return true
}

/** In short transactions, between which others have the database. */
async function deleteHidden(store: Store, jobId: string): Promise<void> {
  await rm(jobDirectory(store.home, jobId), { recursive: true, force: true })
  while (await deleteSomeTrials(store, jobId));
  await deleteInSteps(store, events, eq(events.job_id, jobId))
  await store.db.delete(jobs).where(and(eq(jobs.id, jobId), eq(jobs.project_id, NO_PROJECT)))
}

/** Finishes what a killed deletion or import left undone. */
export async function clearLeftovers(store: Store): Promise<void> {
  for (const { id } of await store.db
    .select({ id: jobs.id })
    .from(jobs)
    .where(eq(jobs.project_id, NO_PROJECT)))
    await deleteHidden(store, id)
  await collectBlobsOfKilledImports(store)
}

/** Removes a Job with its reviews, its scans, its folder and the blobs that only it uses. Only an import brings it back. */
export async function deleteJob(store: Store, idOrPrefix: string): Promise<void> {
  const job = await findJob(store, idOrPrefix)
  const { id } = job
  // Their replies quote its transcripts, and nothing else leads to them. A Job that is being run must keep them.
  const scans = isJobLive(store, job) ? [] : await findScansReading(store, id)
  const running = scans.find((scan) => isJobLive(store, scan))
  if (running) throw cannotDelete(running.name)
  for (const scan of scans) await deleteJob(store, scan.id)
  await hide(store, id)
  await clearLeftovers(store)
}
