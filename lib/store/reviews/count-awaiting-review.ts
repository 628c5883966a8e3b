import { countDistinct } from 'drizzle-orm'
import type { Store } from '../store'
import { openReviews } from './open-reviews'

/** Counts Trials, however many Verifiers each waits on. */
export async function countAwaitingReview(store: Store): Promise<number> {
  const open = openReviews(store)
  const [row] = await store.db.select({ trials: countDistinct(open.trial_id) }).from(open)
  return row?.trials ?? 0
}
