import { type Review, standingReviews } from '@/lib/domain/reviews/review'
import { isSamePerson } from '@/lib/domain/reviews/reviewer'
import { withoutRefusals } from '@/lib/results/rescore-report'
import type { Store } from '../store'
import { getTrial, type TrialDetail } from './get-trial'

/** That someone has graded, without what they gave. */
export type WithheldReview = Pick<Review, 'verifier_name' | 'reviewer' | 'created_at'>

export interface ViewedTrial extends TrialDetail {
  /** Null for someone who has given no name. */
  viewer: string | null
  /** The standing ones of those that `reviews` leaves out. */
  withheld_reviews: WithheldReview[]
}

function awaitedNames({ executions, audits }: TrialDetail): string[] {
  return [...(executions.at(-1)?.result?.verifier_results ?? []), ...audits.map(({ result }) => result)]
    .filter(({ status }) => status === 'awaiting_review')
    .map(({ verifier_name }) => verifier_name)
}

/** Reviews are independent, so until a Verifier or audit has all of them, each is shown to its author alone. */
export async function getTrialForViewer(
  store: Store,
  idOrPrefix: string,
  viewer: string | null,
): Promise<ViewedTrial> {
  const detail = await getTrial(store, idOrPrefix)
  const awaited = awaitedNames(detail)
  const isWithheld = ({ verifier_name, reviewer }: Review): boolean =>
    awaited.includes(verifier_name) && (viewer === null || !isSamePerson(reviewer, viewer))
  return {
    ...detail,
    job: { ...detail.job, plan: withoutRefusals(detail.job.plan) },
    viewer,
    reviews: detail.reviews.filter((review) => !isWithheld(review)),
    withheld_reviews: standingReviews(detail.reviews)
      .filter(isWithheld)
      .map(({ verifier_name, reviewer, created_at }) => ({ verifier_name, reviewer, created_at })),
  }
}
