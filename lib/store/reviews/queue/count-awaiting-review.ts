import type { Store } from '../../store'
import { openReviews } from './open-reviews'

/** Counts Trials, however many Verifiers each waits on. */
export async function countAwaitingReview(store: Store): Promise<number> {
  const open = openReviews(store)
  // Unlike count(distinct …), this need not sort.
  return store.db.$count(store.db.selectDistinct({ id: open.trial_id }).from(open).as('awaiting'))
}
