import { deriveId } from '@/lib/values/hash'
import type { Annotation } from '../annotations/annotation'
import type { AddReviewStep, AnnotateStep, PlanAuditStep } from '../recorder'
import type { AuditBatch } from '../reviews/audit'
import type { Review } from '../reviews/review'

/** The id that a Trial of the original has in the rescore `jobId`. */
export function rescoredTrialId(jobId: string, originalId: string): string {
  return deriveId('trl', { job: jobId, rescores: originalId })
}

export function copyReview(review: Review, trial_id: string): Review {
  const idOf = (id: string): string => deriveId('rev', { trial_id, copy_of: id })
  const { corrects } = review
  return {
    ...review,
    id: idOf(review.id),
    trial_id,
    ...(corrects && { corrects: { ...corrects, review_id: idOf(corrects.review_id) } }),
  }
}

/** The original's audits as steps of the rescore. `reviews` has the original reviews of each new Trial that takes grades. */
export function* carriedAuditSteps(
  jobId: string,
  audits: readonly AuditBatch[],
  reviews: ReadonlyMap<string, Review[]>,
): Generator<PlanAuditStep | AddReviewStep> {
  for (const batch of audits) {
    const trial_ids = batch.trial_ids.map((id) => rescoredTrialId(jobId, id)).filter((id) => reviews.has(id))
    if (trial_ids.length > 0) yield { type: 'plan_audit', ...batch, trial_ids }
    for (const id of trial_ids) {
      for (const review of reviews.get(id) ?? [])
        if (review.verifier_name === batch.audit.name)
          yield { type: 'add_review', review: copyReview(review, id) }
    }
  }
}

/** The original's labels and notes as steps of the rescore, which has these Trials. */
export function carriedAnnotationSteps(
  jobId: string,
  trials: readonly { id: string }[],
  originals: readonly Annotation[],
): AnnotateStep[] {
  const ids = new Set(trials.map(({ id }) => id))
  const annotations = originals
    .map((each) => ({ ...each, trial_id: rescoredTrialId(jobId, each.trial_id) }))
    .filter(({ trial_id }) => ids.has(trial_id))
  return annotations.length > 0 ? [{ type: 'annotate', annotations }] : []
}
