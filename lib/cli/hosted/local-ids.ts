import { isTrialbookError } from '@/lib/domain/errors'
import { listLinks } from '@/lib/formats/hosted-links'
import { hostedTrialId } from '@/lib/hosted/publishing'
import { loadTrialStates } from '@/lib/store/jobs/get-job'
import type { Store } from '@/lib/store/store'
import { findTrial, type StoredTrial } from '@/lib/store/trials/trial-row'

// A hosted page knows only its own ids, and gives them in commands that are run where the Job began.

/** The Job that was recorded under this id, or else the id as it was typed. */
export function toLocalJobId({ home }: Store, typedId: string): string {
  return listLinks(home).find(({ hostedJobId }) => hostedJobId === typedId)?.localJobId ?? typedId
}

export async function findLocalTrial(store: Store, typedId: string): Promise<StoredTrial> {
  try {
    return await findTrial(store, typedId)
  } catch (error) {
    if (!isTrialbookError(error) || error.code !== 'not_found') throw error
    for (const { localJobId, hostedJobId } of listLinks(store.home)) {
      const trials = await loadTrialStates(store, localJobId)
      const trial = trials.find(({ id }) => hostedTrialId(hostedJobId, id) === typedId)
      if (trial) return findTrial(store, trial.id)
    }
    throw error
  }
}
