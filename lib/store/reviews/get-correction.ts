import { desc, eq } from 'drizzle-orm'
import { finalReview, type Review } from '@/lib/domain/reviews/review'
import { type ReviewSlot, currentReviewBy } from '@/lib/domain/reviews/slot'
import { asStoredText } from '@/lib/values/scalars'
import type { Store } from '../store'
import { reviewAsShown } from './blind/sides'
import { getGrading, type Grading } from './get-grading'
import { ownReviews } from './own-reviews'
import { findSlot } from './claims/slot-state'

export interface Correction {
  review: Review
  grading: Grading
  /** The Trial has a final grade, which no correction replaces. */
  is_settled: boolean
}

/**
 * The reviewer's last review, or the one named, for them to correct. For one that was superseded, it gives the
 * latest correction. Null when they have no such review.
 */
export async function getCorrection(
  store: Store,
  { reviewer, review_id }: { reviewer: string; review_id?: string },
): Promise<Correction | null> {
  const own = ownReviews(store, reviewer)
  const [last] = await store.db
    .select({ trial_id: own.trial_id, verifier_name: own.verifier_name })
    .from(own)
    .where(review_id === undefined ? eq(own.is_copy, false) : eq(own.id, asStoredText(review_id)))
    .orderBy(desc(own.position))
    .limit(1)
  const slot = last && (await findSlot(store, last))
  const review = slot && currentReviewBy(slot.reviews, reviewer)
  if (!review) return null
  return {
    review: reviewAsShown(slot, review),
    grading: await getGrading(store, slot),
    is_settled: finalReview(slot.reviews) !== undefined,
  }
}

/** The id of the reviewer's review that counts for this slot. Null when they have none. */
export async function findOwnReviewId(
  store: Store,
  slot: ReviewSlot,
  reviewer: string,
): Promise<string | null> {
  return currentReviewBy((await findSlot(store, slot)).reviews, reviewer)?.id ?? null
}
