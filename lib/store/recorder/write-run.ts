import { and, eq, inArray } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { jobs, trials } from '@/db/schema'
import { completedEvent, resumedEvent } from '@/lib/domain/job/event'
import { endsEarly } from '@/lib/domain/job/status'
import type { FinishJobStep, HeartbeatStep } from '@/lib/domain/recorder'
import { WAITING_STATUSES } from '@/lib/domain/trial/status'
import { CANCELLED_UNSTARTED } from '@/lib/domain/trial/trial'
import { logEvents } from './bulk'
import type { LockedJob } from './locked-job'

export async function writeHeartbeat(
  tx: Database,
  job: LockedJob,
  { run, at, runner }: HeartbeatStep,
): Promise<LockedJob> {
  const resumes = run > job.run
  const isNewer = job.heartbeat_at === null || Date.parse(at) >= Date.parse(job.heartbeat_at)
  if (!resumes && !(run === job.run && job.ending === null && isNewer)) return job
  const change = { run, heartbeat_at: at, runner, ending: null, ending_reason: null, finished_at: null }
  await tx.update(jobs).set(change).where(eq(jobs.id, job.id))
  if (resumes) await logEvents(tx, job.id, [resumedEvent(at, run)])
  return { ...job, ...change }
}

export async function writeFinish(tx: Database, job: LockedJob, step: FinishJobStep): Promise<LockedJob> {
  const { run, at, ending, reason } = step
  // Within one run, only "interrupted" gives way: its source may turn out to have gone on.
  const isOpen = job.ending === null || (job.ending === 'interrupted' && ending !== 'interrupted')
  if (run < job.run || (run === job.run && !isOpen)) return job
  const change = { run, ending, ending_reason: reason, finished_at: at }
  await tx.update(jobs).set(change).where(eq(jobs.id, job.id))
  if (endsEarly(ending)) {
    await tx
      .update(trials)
      .set(CANCELLED_UNSTARTED)
      .where(and(eq(trials.job_id, job.id), inArray(trials.status, WAITING_STATUSES)))
  }
  await logEvents(tx, job.id, [completedEvent(step)])
  return { ...job, ...change }
}
