import { and, asc, desc, eq } from 'drizzle-orm'
import type { Store } from '../store'
import { isOpenTo, openReviews, type ReviewSlot } from './open-reviews'

interface NextReviewRequest {
  reviewer: string | null
  /** The rubric that the reviewer has in mind, which is finished before another starts. */
  after?: { job_id: string; verifier_name: string }
}

/** The oldest Job comes first. Its Trials go by id, a hash, so their order says nothing of the Agent. */
export async function findNextReview(
  store: Store,
  { reviewer, after }: NextReviewRequest,
): Promise<ReviewSlot | null> {
  const open = openReviews(store)
  const sameRubric = after && and(eq(open.job_id, after.job_id), eq(open.verifier_name, after.verifier_name))
  const [next] = await store.db
    .select({ trial_id: open.trial_id, verifier_name: open.verifier_name })
    .from(open)
    .where(isOpenTo(open, reviewer))
    .orderBy(
      ...(sameRubric ? [desc(sameRubric)] : []),
      asc(open.job_created_at),
      asc(open.job_id),
      asc(open.verifier_name),
      asc(open.trial_id),
    )
    .limit(1)
  return next ?? null
}
