import { and, type Column, eq, type SQL } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { auditResults, verifierResults } from '@/db/schema'
import { type AuditEntry, auditOfEntry, takesGrades } from '@/lib/domain/reviews/audit'
import type { ReviewSlot, SlotState } from '@/lib/domain/reviews/slot'
import { entryOfRow } from '../../audits/load-audits'
import { findJob } from '../../jobs/job-row'
import type { Store } from '../../store'
import { loadReviews } from '../../trials/trial-evidence'
import { findTrial, type StoredTrial } from '../../trials/trial-row'
import { findHumanVerifier, loadHumanVerifiers, type PlannedJob } from '../human-verifiers'

type SlotColumns = Record<keyof ReviewSlot, Column>

export function isOfSlot(table: SlotColumns, slot: ReviewSlot | SlotColumns): SQL | undefined {
  return and(eq(table.trial_id, slot.trial_id), eq(table.verifier_name, slot.verifier_name))
}

async function loadStanding(
  db: Database,
  trial: StoredTrial,
  slot: ReviewSlot,
  isAudit: boolean,
): Promise<{ status?: string } & AuditEntry> {
  if (isAudit) {
    const [row] = await db.select().from(auditResults).where(isOfSlot(auditResults, slot))
    return row ? { status: row.status, ...entryOfRow(row) } : {}
  }
  const [row] = await db
    .select({ status: verifierResults.status })
    .from(verifierResults)
    .where(and(isOfSlot(verifierResults, slot), eq(verifierResults.execution_id, trial.executions - 1)))
  return row ?? {}
}

export async function loadSlot(
  db: Database,
  job: PlannedJob,
  trial: StoredTrial,
  verifier_name: string,
): Promise<SlotState> {
  const slot = { trial_id: trial.id, verifier_name }
  const { verifier, is_audit } = await findHumanVerifier(db, job, verifier_name)
  const { status, ...entry } = await loadStanding(db, trial, slot, is_audit)
  return {
    ...slot,
    verifier: auditOfEntry(verifier, entry),
    is_audit,
    awaited: takesGrades(job.plan, trial) && status === 'awaiting_review',
    is_withdrawn: entry.withdrawn_at !== undefined,
    rival_id: entry.rival_id ?? null,
    reviews: (await loadReviews(db, trial.id)).filter((review) => review.verifier_name === verifier_name),
  }
}

export async function findSlot(store: Store, { trial_id, verifier_name }: ReviewSlot): Promise<SlotState> {
  const trial = await findTrial(store, trial_id)
  return loadSlot(store.db, await findJob(store, trial.job_id), trial, verifier_name)
}

/** Under each human Verifier and audit of the Trial's Job. */
export async function findEverySlot(store: Store, idOrPrefix: string): Promise<SlotState[]> {
  const trial = await findTrial(store, idOrPrefix)
  const job = await findJob(store, trial.job_id)
  const slots: SlotState[] = []
  for (const { verifier } of await loadHumanVerifiers(store.db, job))
    slots.push(await loadSlot(store.db, job, trial, verifier.name))
  return slots
}

export function isAwaitedOrGraded({ awaited, reviews }: SlotState): boolean {
  return awaited || reviews.length > 0
}

export async function findSlotsOfTrial(store: Store, idOrPrefix: string): Promise<SlotState[]> {
  return (await findEverySlot(store, idOrPrefix)).filter(isAwaitedOrGraded)
}
