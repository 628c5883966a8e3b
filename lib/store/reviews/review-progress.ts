import { and, count, eq, gt, isNull, sql } from 'drizzle-orm'
import type { Store } from '../store'
import { isOpenTo, openReviews, type ReviewScope } from './queue/open-reviews'
import { ownReviews } from './own-reviews'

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
  const own = ownReviews(store, reviewer)
  const [graded] = await store.db
    .select({ count: count() })
    .from(own)
    .where(
      and(
        job_id === undefined ? undefined : eq(own.job_id, job_id),
        verifier_name === undefined ? undefined : eq(own.verifier_name, verifier_name),
        isNull(own.corrects),
        gt(own.created_at, sql`now() - interval '12 hours'`),
      ),
    )
  return { graded: graded?.count ?? 0, remaining: remaining?.count ?? 0 }
}
