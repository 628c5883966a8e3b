import { eq } from 'drizzle-orm'
import { declines, jobs, queuedRuns } from '@/db/schema'
import { alreadyRunning } from '@/lib/domain/job/job-state'
import type { QueuedRun } from '@/lib/domain/job/queued-run'
import { readSpendOf } from '@/lib/domain/spend/spend-cap'
import { loadTrialStates } from '../jobs/get-job'
import { findJob, isJobLive } from '../jobs/job-row'
import { lockJob } from '../recorder/locked-job'
import type { StagedStep } from '../recorder/staged-step'
import { writeBatch } from '../recorder/write-batch'
import type { Store } from '../store'
import { LockedRun } from './locked-run'
import type { SlotMessages } from './messages'
import { inTransaction } from './transaction'

export interface RunRequest extends QueuedRun {
  /** Stored in the same transaction, such as those that put failed Trials back in the queue. */
  steps?: readonly StagedStep[]
}

/** Puts a Job on the queue, as its first run or as the next one. */
export function startRun(
  outer: Store,
  messages: SlotMessages,
  jobId: string,
  { steps = [], ...request }: RunRequest,
): Promise<void> {
  return inTransaction(outer, async (store) => {
    const { db: tx } = store
    await lockJob(tx, store.projectId, jobId)
    const job = await findJob(store, jobId)
    if (job.queued || (job.runner !== null && isJobLive(store, job))) throw alreadyRunning(jobId)
    const run = job.ending === null ? job.run : job.run + 1
    await writeBatch(store, jobId, [
      { type: 'heartbeat', run, at: new Date().toISOString(), runner: null },
      ...steps,
    ])

    const state = {
      job_id: jobId,
      request,
      spent: readSpendOf(await loadTrialStates(store, jobId)),
      halt: null,
    }
    await tx.insert(queuedRuns).values(state).onConflictDoUpdate({ target: queuedRuns.job_id, set: state })
    await tx.update(jobs).set({ queued: true }).where(eq(jobs.id, jobId))
    await tx.delete(declines).where(eq(declines.job_id, jobId))
    await (await LockedRun.lock(store, messages, jobId))?.save()
  })
}
