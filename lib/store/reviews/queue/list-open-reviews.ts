import { reviewsRequired } from '@/lib/domain/reviews/review'
import { isSameSlot } from '@/lib/domain/reviews/slot'
import type { OpenReview } from '@/lib/results/schemas/reviews'
import { findJob } from '../../jobs/job-row'
import type { Store } from '../../store'
import { loadClaims } from '../claims/claim-rows'
import { humanVerifierFinder } from '../human-verifiers'
import { blindOrder, countCurrentReviews, openReviews } from './open-reviews'
import { requestId } from '../review-requests'

/** In the order that they are handed out. */
export async function listOpenReviews(store: Store, jobIdOrPrefix?: string): Promise<OpenReview[]> {
  const job = jobIdOrPrefix === undefined ? undefined : await findJob(store, jobIdOrPrefix)
  const open = openReviews(store, { job_id: job?.id })
  const rows = await store.db
    .select({
      job_id: open.job_id,
      trial_id: open.trial_id,
      verifier_name: open.verifier_name,
      reviews: countCurrentReviews(open),
    })
    .from(open)
    .orderBy(...blindOrder(open))
  const held = (await loadClaims(store)).filter(({ live, ahead }) => live && !ahead)
  const findVerifier = humanVerifierFinder(store)
  const items: OpenReview[] = []
  for (const { job_id, reviews, ...slot } of rows) {
    const { verifier, is_audit } = await findVerifier(job_id, slot.verifier_name)
    items.push({
      id: requestId(slot),
      ...slot,
      job_id,
      is_audit,
      criteria: verifier.criteria,
      reviews,
      reviews_required: reviewsRequired(verifier),
      held_by: held.filter((claim) => isSameSlot(claim, slot)).map(({ reviewer }) => reviewer),
    })
  }
  return items
}
