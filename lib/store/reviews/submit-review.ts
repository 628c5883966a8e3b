import { TrialbookError } from '@/lib/domain/errors'
import { isSameGrade } from '@/lib/domain/reviews/grades'
import { finalReview, mergeCitations, type Review } from '@/lib/domain/reviews/review'
import { isSamePerson, reviewerKey } from '@/lib/domain/reviews/reviewer'
import type { ReviewSubmission } from '@/lib/domain/reviews/submission'
import { deriveId } from '@/lib/values/hash'
import type { Store } from '../store'
import { writeBatch } from '../recorder/write-batch'
import { findTrial } from '../trials/trial-row'
import { findSlot } from './claims/slot-state'
import { passOnReview } from './pass-on-review'

/** Its id follows from its content, so a second click or a resent request is the same review. */
export function toReview(submission: ReviewSubmission): Review {
  const { trial_id, verifier_name, reviewer, scores, feedback, corrects, settles } = submission
  const citations = mergeCitations([submission])
  const content = {
    trial_id,
    verifier_name,
    reviewer: reviewer.trim(),
    scores,
    feedback,
    ...(citations.length > 0 && { citations }),
    ...(corrects && { corrects: { review_id: corrects.review_id, reason: corrects.reason.trim() } }),
    ...(settles && { settles: { reason: settles.reason.trim() } }),
  }
  const id = deriveId('rev', { ...content, reviewer: reviewerKey(reviewer) })
  return { id, ...content, created_at: new Date().toISOString() }
}

/** A lead may go back to an earlier final grade, so its id also follows from the one that it replaces. */
async function asNextFinal(store: Store, review: Review): Promise<Review> {
  if (review.corrects)
    throw new TrialbookError('usage', 'A grade cannot be both a correction and a final one.')
  const last = finalReview((await findSlot(store, review)).reviews)
  if (!last) return review
  if (isSameGrade(last, review) && isSamePerson(last.reviewer, review.reviewer)) return last
  const created_at = new Date(Math.max(Date.now(), Date.parse(last.created_at) + 1)).toISOString()
  return { ...review, id: deriveId('rev', [review.id, last.id]), created_at }
}

/** Records a review, a correction or a final grade. `writeReview` checks it, under the Job's lock. */
export async function submitReview(
  store: Store,
  submission: ReviewSubmission,
): Promise<{ review_id: string }> {
  const trial = await findTrial(store, submission.trial_id)
  const given = toReview({ ...submission, trial_id: trial.id })
  const review = given.settles ? await asNextFinal(store, given) : given
  await writeBatch(store, trial.job_id, [{ type: 'add_review', review, submitted: true }])
  await passOnReview(store, trial.job_id, review)
  return { review_id: review.id }
}
