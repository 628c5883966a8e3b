import { ratingsAsShown, ratingsAsStored } from '@/lib/domain/reviews/preference'
import type { Review } from '@/lib/domain/reviews/review'
import type { ReviewSlot, SlotState } from '@/lib/domain/reviews/slot'
import type { ReviewSubmission } from '@/lib/domain/reviews/submission'
import { trialIdOfPart, trialPartId } from '@/lib/domain/trial/part-id'
import { digestOfValue } from '@/lib/values/hash'
import type { Store } from '../../store'
import { loadClaims } from '../claims/claim-rows'
import { findEverySlot, findSlot, isAwaitedOrGraded } from '../claims/slot-state'

type PairSlot = ReviewSlot & Pick<SlotState, 'rival_id'>

/** A reviewer never learns the rival's id, so to them this is a coin's toss. */
function isThisLeft({ trial_id, verifier_name, rival_id }: PairSlot): boolean {
  return /[0-7]$/.test(digestOfValue([trial_id, rival_id, verifier_name]))
}

/** The Trials that a reviewer is shown, from the left, each with the id that they may read it by. */
export function sidesOf(slot: PairSlot): { trial_id: string; shown_id: string }[] {
  const { trial_id, verifier_name, rival_id } = slot
  if (rival_id === null) return [{ trial_id, shown_id: trial_id }]
  return (isThisLeft(slot) ? [trial_id, rival_id] : [rival_id, trial_id]).map((id, side) => ({
    trial_id: id,
    shown_id: trialPartId('side', trial_id, [verifier_name, side]),
  }))
}

/** The Trial behind one side of a pair. Null for any other id. */
export async function findTrialOfSide(store: Store, shownId: string): Promise<string | null> {
  const graded = trialIdOfPart(shownId)
  for (const slot of graded ? await findEverySlot(store, graded) : []) {
    const side = sidesOf(slot).find(({ shown_id }) => shown_id === shownId)
    // A pair that was withdrawn may still be open on a reviewer's page.
    if (side && (isAwaitedOrGraded(slot) || (await loadClaims(store, slot)).length > 0)) return side.trial_id
  }
  return null
}

/** A pick as left or right, which says nothing of whose Trial is on which side. */
export function reviewAsShown(slot: PairSlot, review: Review): Review {
  return slot.rival_id ? { ...review, scores: ratingsAsShown(review.scores, isThisLeft(slot)) } : review
}

export async function submissionAsStored(store: Store, shown: ReviewSubmission): Promise<ReviewSubmission> {
  const slot = await findSlot(store, shown)
  return slot.rival_id ? { ...shown, scores: ratingsAsStored(shown.scores, isThisLeft(slot)) } : shown
}
