import { reviewsShownTo, standingReviews } from '@/lib/domain/reviews/review'
import { withoutRefusals } from '@/lib/results/rescore-report'
import type { WithheldReview } from '@/lib/results/schemas/trial'
import type { Store } from '../store'
import { getTrial, type TrialDetail } from './get-trial'

export interface ViewedTrial extends TrialDetail {
  /** Null for someone who has given no name. */
  viewer: string | null
  /** The standing ones of those that `reviews` leaves out. */
  withheld_reviews: WithheldReview[]
}

export async function getTrialForViewer(
  store: Store,
  idOrPrefix: string,
  viewer: string | null,
): Promise<ViewedTrial> {
  const detail = await getTrial(store, idOrPrefix)
  const verifiers = [...detail.job.plan.verifiers, ...detail.audits.map(({ audit }) => audit)]
  const reviews = reviewsShownTo(viewer, detail.reviews, verifiers)
  return {
    ...detail,
    job: { ...detail.job, plan: withoutRefusals(detail.job.plan) },
    viewer,
    reviews,
    withheld_reviews: standingReviews(detail.reviews)
      .filter((review) => !reviews.includes(review))
      .map(({ verifier_name, reviewer, created_at }) => ({ verifier_name, reviewer, created_at })),
  }
}
