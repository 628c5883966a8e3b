import { mergeCitations, type Review } from '@/lib/domain/reviews/review'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import type { ReviewSubmission } from '@/lib/domain/reviews/submission'
import { deriveId } from '@/lib/values/hash'
import type { Store } from '../store'
import { writeBatch } from '../recorder/write-batch'
import { findTrial } from '../trials/trial-row'

/** Its id follows from its content, so a second click or a resent request is the same review. */
export function toReview(submission: ReviewSubmission): Review {
  const { trial_id, verifier_name, reviewer, scores, feedback, corrects } = submission
  const citations = mergeCitations([submission])
  const content = {
    trial_id,
    verifier_name,
    reviewer: reviewer.trim(),
    scores,
    feedback,
    ...(citations.length > 0 && { citations }),
    ...(corrects && { corrects: { review_id: corrects.review_id, reason: corrects.reason.trim() } }),
  }
  const id = deriveId('rev', { ...content, reviewer: reviewerKey(reviewer) })
  return { id, ...content, created_at: new Date().toISOString() }
}

/** Records a review or a correction. `writeReview` checks it, under the Job's lock. */
export async function submitReview(
  store: Store,
  submission: ReviewSubmission,
): Promise<{ review_id: string }> {
  const trial = await findTrial(store, submission.trial_id)
  const review = toReview({ ...submission, trial_id: trial.id })
  await writeBatch(store, trial.job_id, [{ type: 'add_review', review, submitted: true }])
  return { review_id: review.id }
}
