import type { Database } from '@/db/database'
import { TrialbookError } from '@/lib/domain/errors'
import type { JobPlan, VerifierDefinition } from '@/lib/domain/plan'
import { loadAudits } from '../audits/load-audits'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'

export interface PlannedJob {
  id: string
  plan: JobPlan
}

export interface HumanVerifier {
  verifier: VerifierDefinition
  is_audit: boolean
}

/** All that people grade a Job under: its own human Verifiers, then its audits. */
export async function loadHumanVerifiers(db: Database, job: PlannedJob): Promise<HumanVerifier[]> {
  const added = await loadAudits(db, job.id)
  const pinned = job.plan.verifiers.filter(({ kind }) => kind === 'human')
  return [
    ...pinned.map((verifier) => ({ verifier, is_audit: false })),
    ...added.map((audit) => ({ verifier: audit, is_audit: true })),
  ]
}

export async function findHumanVerifier(db: Database, job: PlannedJob, name: string): Promise<HumanVerifier> {
  const all = await loadHumanVerifiers(db, job)
  const found = all.find(({ verifier }) => verifier.name === name)
  if (found) return found
  const names = all.map(({ verifier }) => `"${verifier.name}"`).join(', ')
  throw new TrialbookError(
    'not_found',
    `Job ${job.id} has no human Verifier or audit named "${name}".${names && ` It has ${names}.`}`,
  )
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
