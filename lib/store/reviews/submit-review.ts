import { TrialbookError } from '@/lib/domain/errors'
import { deriveId } from '@/lib/domain/values/hash'
import { recordAll } from '@/lib/domain/recorder'
import { mergeCitations, type Review, standingReviews } from '@/lib/domain/reviews/review'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import { findSubmissionProblems, type ReviewSubmission } from '@/lib/domain/reviews/submission'
import { lockJob } from '../recorder/locked-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { getTrial } from '../trials/get-trial'
import { lockClaims } from './claims/claim-rows'
import { findHumanVerifier } from './human-verifiers'
import { clearSeat } from './claims/seats'
import { findSlot } from './claims/slot-state'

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

/** Records a review or a correction. A review needs no claim, so long as a seat is free. */
export async function submitReview(
  store: Store,
  submission: ReviewSubmission,
): Promise<{ review_id: string }> {
  const { trial, job, executions } = await getTrial(store, submission.trial_id)
  const { verifier } = await findHumanVerifier(store.db, job, submission.verifier_name)
  const fields = findSubmissionProblems(verifier.criteria, submission, executions.at(-1)?.record_count ?? 0)
  const problems = Object.values(fields)
  if (problems.length > 0) throw new TrialbookError('invalid_input', problems.join(' '), { fields })

  const review = toReview({ ...submission, trial_id: trial.id })
  await store.db.transaction(async (db) => {
    const locked = { ...store, db }
    // The Job first: waiting for a busy one must not hold up everybody's claims.
    await lockJob(db, store.projectId, job.id)
    await lockClaims(locked)
    const slot = await findSlot(locked, review)
    // A repeat of a review that was since corrected would otherwise pass for saved.
    if (standingReviews(slot.reviews).some(({ id }) => id === review.id)) return
    const refusal = review.corrects ? null : await clearSeat(locked, slot, review.reviewer)
    if (refusal) throw new TrialbookError('conflict', refusal)
    await recordAll(createStoreRecorder(locked, job.id), [{ type: 'add_review', review }])
  })
  return { review_id: review.id }
}
