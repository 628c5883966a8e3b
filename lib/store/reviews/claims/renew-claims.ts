import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import type { Store } from '../../store'
import { checkReviewer, extendClaim, loadOwnClaims, withClaimsLocked } from './claim-rows'
import { takeSeat } from './seats'
import { findSlot } from './slot-state'

/** `refusal` says who has the Trial now, or who graded it. */
export type Renewal = { held: true } | { held: false; refusal: string }

/** Renews the lease on the open Trial and on what was claimed ahead. One that lapsed is taken again if it is free. */
export async function renewClaims(
  store: Store,
  { reviewer, slot }: { reviewer: string; slot: ReviewSlot },
): Promise<Renewal> {
  checkReviewer(reviewer)
  return withClaimsLocked(store, async (locked) => {
    const refusal = await takeSeat(locked, await findSlot(locked, slot), reviewer)
    for (const claim of await loadOwnClaims(locked, reviewer))
      if (claim.ahead) await extendClaim(locked.db, claim)
    return refusal === null ? { held: true } : { held: false, refusal }
  })
}
