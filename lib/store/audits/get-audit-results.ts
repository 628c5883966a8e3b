import { eq } from 'drizzle-orm'
import { auditResults, trials } from '@/db/schema'
import { type AuditSummary, summarizeAudit } from '@/lib/results/audit-summary'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'
import { loadAudits } from './load-audits'

/** Each of a Job's audits, by Agent, beside the pinned score of the same Trials. */
export async function getAuditResults(store: Store, jobId: string): Promise<AuditSummary[]> {
  const { id, plan } = await findJob(store, jobId)
  const audits = await loadAudits(store.db, id)
  const { agent, task, outcome, score } = trials
  const rows = await store.db
    .select({ agent, task, outcome, score, grade: auditResults.result })
    .from(auditResults)
    .innerJoin(trials, eq(trials.id, auditResults.trial_id))
    .where(eq(auditResults.job_id, id))
  return audits.map((audit) => {
    const sent = rows.filter(({ grade }) => grade.verifier_name === audit.name)
    return summarizeAudit(audit, plan.agents, sent)
  })
}
