import { findSeat } from '@/lib/domain/reviews/lease'
import { reviewsRequired, standingReviews } from '@/lib/domain/reviews/review'
import { isSamePerson, listReviewers } from '@/lib/domain/reviews/reviewer'
import { findGradingObstacle, type SlotState } from '@/lib/domain/reviews/slot'
import type { Store } from '../../store'
import { addClaim, dropClaims, loadClaims } from './claim-rows'

/**
 * Leaves a seat empty for the reviewer to fill with a claim or a review, or else says why there is none.
 * The claims must be locked.
 */
export async function clearSeat(locked: Store, slot: SlotState, reviewer: string): Promise<string | null> {
  const rows = await loadClaims(locked, slot)
  const own = rows.filter((claim) => isSamePerson(claim.reviewer, reviewer))
  const claims = rows.filter(({ live }) => live)
  const needed = reviewsRequired(slot.verifier) - standingReviews(slot.reviews).length
  const seat = findSeat({ needed, claims }, reviewer)
  const obstacle = findGradingObstacle(slot, reviewer)
  if (seat && !obstacle) {
    await dropClaims(locked.db, [...own, ...rows.filter((claim) => claim === seat.displaces)])
    return null
  }
  const lapse = own.some(({ live, ahead }) => !live && !ahead) ? 'Your lease ran out. ' : ''
  return (
    lapse +
    (obstacle ?? `This Trial is being graded by ${listReviewers(claims)} under "${slot.verifier_name}".`)
  )
}

/** Null once the reviewer holds a seat for a whole lease; otherwise why not. The claims must be locked. */
export async function takeSeat(
  locked: Store,
  slot: SlotState,
  reviewer: string,
  ahead = false,
): Promise<string | null> {
  const refusal = await clearSeat(locked, slot, reviewer)
  if (refusal === null) await addClaim(locked.db, slot, { reviewer: reviewer.trim(), ahead })
  return refusal
}
