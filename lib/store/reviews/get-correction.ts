import { and, desc, eq } from 'drizzle-orm'
import { jobs, reviews, trials } from '@/db/schema'
import type { Review } from '@/lib/domain/reviews/review'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import { standingReviewBy } from '@/lib/domain/reviews/slot'
import type { Store } from '../store'
import { getGrading, type Grading } from './get-grading'
import { findSlot } from './slot-state'

export interface Correction {
  review: Review
  grading: Grading
}

/**
 * The reviewer's last review, or the one named, for them to correct. One that was superseded leads to the one
 * that stands in its place. Null when they have no such review.
 */
export async function getCorrection(
  store: Store,
  { reviewer, review_id }: { reviewer: string; review_id?: string },
): Promise<Correction | null> {
  const [last] = await store.db
    .select({ trial_id: reviews.trial_id, verifier_name: reviews.verifier_name })
    .from(reviews)
    .innerJoin(trials, eq(trials.id, reviews.trial_id))
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .where(
      and(
        eq(jobs.project_id, store.projectId),
        eq(reviews.reviewer, reviewerKey(reviewer)),
        review_id === undefined ? undefined : eq(reviews.id, review_id),
      ),
    )
    .orderBy(desc(reviews.position))
    .limit(1)
  const slot = last && (await findSlot(store, last))
  const review = slot && standingReviewBy(slot.reviews, reviewer)
  return review ? { review, grading: await getGrading(store, slot) } : null
}
