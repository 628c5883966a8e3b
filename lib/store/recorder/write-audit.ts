import { and, eq, inArray } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { auditResults, audits, awaitedReviews, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { auditedEvent } from '@/lib/domain/job/event'
import { type AuditBatch, checkAuditFits, takesGrades } from '@/lib/domain/reviews/audit'
import { resultOfReviews } from '@/lib/domain/reviews/review'
import { loadAudits } from '../audits/load-audits'
import { inChunks, insertNew, logEvents } from './bulk'
import type { LockedJob } from './locked-job'

async function checkAuditable(tx: Database, job: LockedJob, ids: string[]): Promise<void> {
  const rows = await tx
    .select({ id: trials.id, status: trials.status, error_code: trials.error_code })
    .from(trials)
    .where(and(eq(trials.job_id, job.id), inArray(trials.id, ids)))
  const found = new Set(rows.filter((trial) => takesGrades(job.plan, trial)).map(({ id }) => id))
  const missing = ids.find((id) => !found.has(id))
  if (missing)
    throw new TrialbookError('conflict', `Job ${job.id} has no Trial ${missing} that ran to its end.`)
}

/** Adds the Trials that the audit does not have yet. The Trials themselves stay as they are. */
export async function writeAudit(tx: Database, job: LockedJob, batch: AuditBatch): Promise<void> {
  const { audit, at } = batch
  const earlier = (await loadAudits(tx, job.id)).find(({ name }) => name === audit.name)
  checkAuditFits(job.plan, audit, earlier)

  const result = resultOfReviews(audit, [])
  const row = { job_id: job.id, verifier_name: audit.name, requested_at: at, status: result.status, result }
  const added: string[] = []
  for (const ids of inChunks(batch.trial_ids)) {
    await checkAuditable(tx, job, ids)
    const inserted = await tx
      .insert(auditResults)
      .values(ids.map((trial_id) => ({ ...row, trial_id })))
      .onConflictDoNothing()
      .returning({ id: auditResults.trial_id })
    added.push(...inserted.map(({ id }) => id))
  }
  if (added.length === 0) return
  const awaited = { job_id: job.id, verifier_name: audit.name, since: at }
  await insertNew(
    tx,
    awaitedReviews,
    added.map((trial_id) => ({ ...awaited, trial_id })),
  )
  if (!earlier) await tx.insert(audits).values({ job_id: job.id, name: audit.name, audit })
  await logEvents(tx, job.id, [auditedEvent({ ...batch, trial_ids: added })])
}
