import { TrialbookError } from '@/lib/domain/errors'
import { reviewsRequired, reviewsShownTo, currentReviews } from '@/lib/domain/reviews/review'
import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import type { ReviewSubmission } from '@/lib/domain/reviews/submission'
import { trialIdOfPart, trialPartId } from '@/lib/domain/trial/part-id'
import type { ReviewRequests, SubmittedReview } from '@/lib/results/schemas/reviews'
import type { Store } from '../store'
import { findTrial } from '../trials/trial-row'
import { findSlot, findSlotsOfTrial } from './claims/slot-state'
import { submitReview } from './submit-review'

export function requestId({ trial_id, verifier_name }: ReviewSlot): string {
  return trialPartId('req', trial_id, verifier_name)
}

/** While a request awaits more reviews, the viewer is shown their own alone. */
export async function listRequestsOfTrial(
  store: Store,
  idOrPrefix: string,
  viewer: string | null,
): Promise<ReviewRequests['items']> {
  return (await findSlotsOfTrial(store, idOrPrefix)).map((slot) => ({
    id: requestId(slot),
    ...slot,
    reviews: reviewsShownTo(viewer, slot.reviews, [slot.verifier]),
  }))
}

/** Also one that is no longer awaited, so that a submission can be repeated or corrected. */
export async function findRequestedSlot(store: Store, id: string): Promise<ReviewSlot> {
  const trialId = trialIdOfPart(id)
  const slot = trialId && (await findSlotsOfTrial(store, trialId)).find((each) => requestId(each) === id)
  if (!slot) throw new TrialbookError('not_found', `No review request has the id "${id}".`)
  return { trial_id: slot.trial_id, verifier_name: slot.verifier_name }
}

/** Submits a review, and says where that leaves its Trial. */
export async function answerRequest(store: Store, submission: ReviewSubmission): Promise<SubmittedReview> {
  const { review_id } = await submitReview(store, submission)
  const { verifier_name, verifier, is_audit, reviews } = await findSlot(store, submission)
  const { id, job_id, status, verdict, outcome, score } = await findTrial(store, submission.trial_id)
  return {
    review_id,
    verifier_name,
    reviewer: submission.reviewer,
    is_audit,
    reviews: currentReviews(reviews).length,
    reviews_required: reviewsRequired(verifier),
    trial: { id, job_id, status, verdict, outcome, score },
  }
}
