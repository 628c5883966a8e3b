import type { Database } from '@/db/database'
import { TrialbookError } from '@/lib/domain/errors'
import type { JobPlan, VerifierDefinition } from '@/lib/domain/job/plan'
import type { Audit } from '@/lib/domain/reviews/audit'
import { loadAudits } from '../audits/load-audits'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'

export interface PlannedJob {
  id: string
  plan: JobPlan
}

interface HumanVerifier {
  verifier: VerifierDefinition
  is_audit: boolean
}

function humanVerifiersOf(job: PlannedJob, added: readonly Audit[]): HumanVerifier[] {
  const pinned = job.plan.verifiers.filter(({ kind }) => kind === 'human')
  return [
    ...pinned.map((verifier) => ({ verifier, is_audit: false })),
    ...added.map((audit) => ({ verifier: audit, is_audit: true })),
  ]
}

/** All that people grade a Job under: its own human Verifiers, then its audits. */
export async function loadHumanVerifiers(db: Database, job: PlannedJob): Promise<HumanVerifier[]> {
  return humanVerifiersOf(job, await loadAudits(db, job.id))
}

export function pickHumanVerifier(job: PlannedJob, audits: readonly Audit[], name: string): HumanVerifier {
  const all = humanVerifiersOf(job, audits)
  const found = all.find(({ verifier }) => verifier.name === name)
  if (found) return found
  const names = all.map(({ verifier }) => `"${verifier.name}"`).join(', ')
  throw new TrialbookError(
    'not_found',
    `Job ${job.id} has no human Verifier or audit named "${name}".${names && ` It has ${names}.`}`,
  )
}

export async function findHumanVerifier(db: Database, job: PlannedJob, name: string): Promise<HumanVerifier> {
  return pickHumanVerifier(job, await loadAudits(db, job.id), name)
}

/** For going through many Trials: reads each Job's Verifier once. */
export function humanVerifierFinder(store: Store): (jobId: string, name: string) => Promise<HumanVerifier> {
  const known = new Map<string, HumanVerifier>()
  return async (jobId, name) => {
    const key = `${jobId}/${name}`
    const found = known.get(key) ?? (await findHumanVerifier(store.db, await findJob(store, jobId), name))
    known.set(key, found)
    return found
  }
}
