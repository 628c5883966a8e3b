import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import type { Store } from '../../store'
import { loadOwnClaims } from './claim-rows'

/** The reviewer's live claims. It takes no lock, so a page may ask often. */
export async function listHeldClaims(store: Store, reviewer: string): Promise<ReviewSlot[]> {
  return (await loadOwnClaims(store, reviewer))
    .filter(({ live }) => live)
    .map(({ trial_id, verifier_name }) => ({ trial_id, verifier_name }))
}
