import { lacksOnlyScore, lacksResult } from '@/lib/runner/jobs/lacking'
import { loadTrialStates } from '@/lib/store/jobs/get-job'
import type { Store } from '@/lib/store/store'
import { findBrokenWithEvidence } from '@/lib/store/trials/find-with-evidence'

type LackingTrials = Record<'errors' | 'cancelled' | 'onlyScore', string[]>

/** The ids of the Trials that have no result, by what would give them one. */
export async function findLackingTrials(store: Store, jobId: string): Promise<LackingTrials> {
  const withEvidence = await findBrokenWithEvidence(store, jobId)
  const lacking: LackingTrials = { errors: [], cancelled: [], onlyScore: [] }
  for (const trial of (await loadTrialStates(store, jobId)).filter(lacksResult)) {
    const owed = trial.status === 'cancelled' ? 'cancelled' : 'errors'
    lacking[lacksOnlyScore(trial, withEvidence) ? 'onlyScore' : owed].push(trial.id)
  }
  return lacking
}
