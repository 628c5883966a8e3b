import type { TrialQuery } from '@/lib/domain/trial-filter'
import type { Store } from '../store'
import { type ListedTrial, listTrialIds, loadListedTrials } from './list-trials'
import { findTrial } from './trial-row'

export interface Neighbours {
  /** From 1. Null when the Trial itself does not match, as after a review has changed it. */
  place: number | null
  total: number
  previous: ListedTrial | null
  next: ListedTrial | null
}

/** The Trials on either side of one, among those of its Job that match. Past a Trial outside them, the first. */
export async function getNeighbours(store: Store, trialId: string, query: TrialQuery): Promise<Neighbours> {
  const trial = await findTrial(store, trialId)
  const everyPage = { offset: 0, limit: Number.MAX_SAFE_INTEGER }
  const { items: ids, total } = await listTrialIds(store, trial.job_id, { ...query, ...everyPage })
  const index = ids.indexOf(trial.id)
  const sides = [ids[index - 1], ids[index + 1]]
  const listed = await loadListedTrials(
    store,
    sides.filter((id) => id !== undefined),
    query,
  )
  const [previous = null, next = null] = sides.map((side) => listed.find(({ id }) => id === side))
  return { place: index < 0 ? null : index + 1, total, previous, next }
}
