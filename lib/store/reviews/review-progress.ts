import { and, count, eq, gt, isNull, sql } from 'drizzle-orm'
import { jobs, reviews, trials } from '@/db/schema'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import type { Store } from '../store'
import { isOpenTo, openReviews, type ReviewScope } from './open-reviews'

export interface ReviewProgress {
  /** By this reviewer in the last twelve hours, so that a new day's progress starts from nothing. */
  graded: number
  /** All that they could still grade, with what they have open or skipped and what others hold. */
  remaining: number
}

export async function getProgress(
  store: Store,
  reviewer: string,
  scope: ReviewScope,
): Promise<ReviewProgress> {
  const { job_id, verifier_name } = scope
  const open = openReviews(store, scope)
  const [remaining] = await store.db.select({ count: count() }).from(open).where(isOpenTo(open, reviewer))
  const [graded] = await store.db
    .select({ count: count() })
    .from(reviews)
    .innerJoin(trials, eq(trials.id, reviews.trial_id))
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .where(
      and(
        eq(jobs.project_id, store.projectId),
        job_id === undefined ? undefined : eq(jobs.id, job_id),
        verifier_name === undefined ? undefined : eq(reviews.verifier_name, verifier_name),
        eq(reviews.reviewer, reviewerKey(reviewer)),
        isNull(reviews.corrects),
        gt(reviews.created_at, sql`now() - interval '12 hours'`),
      ),
    )
  return { graded: graded?.count ?? 0, remaining: remaining?.count ?? 0 }
}
