import { and, eq } from 'drizzle-orm'
import { auditResults } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { originalOf } from '@/lib/domain/job/plan'
import { type Audit, createAuditBatch } from '@/lib/domain/reviews/audit'
import type { Withdrawal } from '@/lib/results/schemas/reviews'
import { findCarryingJobs, findEvaluation, findJobOrNull, type JobRow } from '../jobs/job-row'
import type { Store } from '../store'
import { IS_IN_AUDIT, isOfAudit, loadAudits } from './load-audits'
import { sendBatch, withJobLocked } from './send-batch'

/** The Jobs whose Trials would stay in the queue for this one's, or take their place there. */
async function findJobsSharingAudits(store: Store, { id, plan }: JobRow): Promise<JobRow[]> {
  const originalId = originalOf(plan)
  const original = originalId && (await findJobOrNull(store, originalId))
  const copies = await findCarryingJobs(store, id)
  return original && !original.archived ? [original, ...copies] : copies
}

/** Also in the Jobs that share the audit. `batches` are when the shared Trials were sent. */
async function withdrawWaiting(
  outer: Store,
  job: JobRow,
  audit: Audit,
  batches?: Set<string>,
): Promise<number> {
  const withdrawn = await withJobLocked(outer, job.id, async (store) => {
    const { trial_id, requested_at, status } = auditResults
    const waiting = await store.db
      .select({ trial_id, requested_at })
      .from(auditResults)
      .where(and(isOfAudit(job.id, audit.name), eq(status, 'awaiting_review')))
    const own = waiting.filter((row) => batches?.has(row.requested_at) ?? true)
    const at = new Date().toISOString()
    const entries = own.map((row) => ({ trial_id: row.trial_id, withdrawn_at: at }))
    if (own.length > 0) await sendBatch(store, job.id, createAuditBatch(audit, at, entries))
    return own
  })
  if (withdrawn.length === 0) return 0
  const times = new Set(withdrawn.map((row) => row.requested_at))
  for (const other of await findJobsSharingAudits(outer, job))
    await withdrawWaiting(outer, other, audit, times)
  return withdrawn.length
}

/** Takes the audit's Trials that still wait out of the queue. One that has some of its reviews counts with those. */
export async function withdrawAudit(store: Store, typedJob: string, name: string): Promise<Withdrawal> {
  const job = await findEvaluation(store, typedJob)
  const { id } = job
  const audits = await loadAudits(store.db, id)
  const audit = audits.find((each) => each.name === name)
  if (!audit) {
    const known = audits.map((each) => `"${each.name}"`).join(', ') || 'none'
    throw new TrialbookError('not_found', `Job ${id} has no audit named "${name}". Its audits: ${known}.`)
  }
  const withdrawn = await withdrawWaiting(store, job, audit)
  const graded = await store.db.$count(auditResults, and(isOfAudit(id, name), IS_IN_AUDIT))
  return { job_id: id, name, withdrawn, graded }
}
