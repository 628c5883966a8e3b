import { eq } from 'drizzle-orm'
import { declines, jobs, queuedRuns } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { QueuedRun } from '@/lib/domain/job/queued-run'
import type { SetStatusStep } from '@/lib/domain/recorder'
import { readSpendOf } from '@/lib/domain/spend/spend-cap'
import { timestamp } from '@/lib/runner/execution/clock'
import { loadTrialStates } from '@/lib/store/jobs/get-job'
import { findJob, isJobInterrupted } from '@/lib/store/jobs/job-row'
import { lockJob } from '@/lib/store/recorder/locked-job'
import { writeBatch } from '@/lib/store/recorder/write-batch'
import type { Store } from '@/lib/store/store'
import { LockedRun } from './locked-run'
import type { Tickets } from './tickets'
import { inTransaction } from './transaction'

export interface RunRequest extends QueuedRun {
  /** Failed or cancelled Trials to put back in the queue, in the same transaction. */
  again?: readonly string[]
}

export function alreadyRunning(jobId: string): TrialbookError {
  return new TrialbookError('conflict', `The Job ${jobId} is already running.`)
}

export function startRun(
  outer: Store,
  tickets: Tickets,
  jobId: string,
  { again, ...request }: RunRequest,
): Promise<void> {
  return inTransaction(outer, async (store) => {
    const { db: tx } = store
    await lockJob(tx, store.projectId, jobId)
    const job = await findJob(store, jobId)
    if (job.queued || (job.ending === null && job.runner !== null && !isJobInterrupted(job))) {
      throw alreadyRunning(jobId)
    }
    const trials = await loadTrialStates(store, jobId)
    const at = timestamp()
    const owed = new Set(again)
    const requeued = trials
      .filter(({ id }) => owed.has(id))
      .map(({ id, executions }): SetStatusStep => ({
        type: 'set_status',
        trial_id: id,
        execution_id: executions,
        status: 'queued',
        at,
      }))
    const run = job.ending === null ? job.run : job.run + 1
    await writeBatch(store, jobId, [{ type: 'heartbeat', run, at, runner: null }, ...requeued])

    const state = { job_id: jobId, request, spent: readSpendOf(trials), halt: null }
    await tx.insert(queuedRuns).values(state).onConflictDoUpdate({ target: queuedRuns.job_id, set: state })
    await tx.update(jobs).set({ queued: true }).where(eq(jobs.id, jobId))
    await tx.delete(declines).where(eq(declines.job_id, jobId))
    const locked = await LockedRun.lock(store, tickets, jobId)
    if (locked?.capReason) throw new TrialbookError('conflict', `Nothing was run. ${locked.capReason}`)
    await locked?.save()
  })
}
