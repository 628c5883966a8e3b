import { eq } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { auditResults } from '@/db/schema'
import type { Audit } from '@/lib/domain/reviews/audit'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { loadAudits } from '../audits/load-audits'
import type { StoredTrial } from './trial-row'

/** Its result stands beside the Trial's score, and is no part of it. */
export interface TrialAudit {
  audit: Audit
  result: VerifierResult
}

export async function loadTrialAudits(db: Database, trial: StoredTrial): Promise<TrialAudit[]> {
  const rows = await db.select().from(auditResults).where(eq(auditResults.trial_id, trial.id))
  if (rows.length === 0) return []
  return (await loadAudits(db, trial.job_id)).flatMap((audit) =>
    rows.filter((row) => row.verifier_name === audit.name).map(({ result }) => ({ audit, result })),
  )
}
