import { and, eq, inArray } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { jobs, trials } from '@/db/schema'
import { completedEvent, resumedEvent } from '@/lib/domain/job/event'
import { applyRunStep, type RunStep } from '@/lib/domain/job/job-state'
import { endsEarly } from '@/lib/domain/job/status'
import { WAITING_STATUSES } from '@/lib/domain/trial/status'
import { CANCELLED_UNSTARTED } from '@/lib/domain/trial/trial'
import { logEvents } from './bulk'
import type { LockedJob } from './locked-job'

/** Stores what a heartbeat or a run's end changes, and gives the Job as it then stands. */
export async function writeRunStep(tx: Database, job: LockedJob, step: RunStep): Promise<LockedJob> {
  const change = applyRunStep(job, step)
  if (!change) return job
  const next = { ...job, ...change }
  await tx.update(jobs).set(change).where(eq(jobs.id, job.id))
  if (endsEarly(next.ending)) {
    await tx
      .update(trials)
      .set(CANCELLED_UNSTARTED)
      .where(and(eq(trials.job_id, job.id), inArray(trials.status, WAITING_STATUSES)))
  }
  if (step.type === 'finish_job') await logEvents(tx, job.id, [completedEvent(step)])
  else if (step.run > job.run) await logEvents(tx, job.id, [resumedEvent(step.at, step.run)])
  return next
}
