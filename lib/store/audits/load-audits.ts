import { and, asc, eq } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { auditResults, audits, trials } from '@/db/schema'
import type { Audit } from '@/lib/domain/reviews/audit'
import type { TrialPosition } from '@/lib/domain/trial/status'
import type { Store } from '../store'

/** A Job's audits, by name. */
export async function loadAudits(db: Database, jobId: string): Promise<Audit[]> {
  const rows = await db.select().from(audits).where(eq(audits.job_id, jobId)).orderBy(asc(audits.name))
  return rows.map(({ audit }) => audit)
}

/** The Trials that were sent to an audit at one time, in the order planned. */
export async function loadAuditBatch(
  { db }: Store,
  jobId: string,
  { name, at }: { name: string; at: string },
): Promise<{ audit: Audit; sent: (TrialPosition & { id: string })[] }> {
  const audit = (await loadAudits(db, jobId)).find((other) => other.name === name)
  if (!audit) throw new Error(`Job ${jobId} has lost its audit "${name}".`)
  const sent = await db
    .select({ id: trials.id, status: trials.status, executions: trials.executions })
    .from(auditResults)
    .innerJoin(trials, eq(trials.id, auditResults.trial_id))
    .where(
      and(
        eq(auditResults.job_id, jobId),
        eq(auditResults.verifier_name, name),
        eq(auditResults.requested_at, at),
      ),
    )
    .orderBy(asc(trials.position))
  return { audit, sent }
}
