import { and, eq } from 'drizzle-orm'
import { auditResults, trials } from '@/db/schema'
import { copyReview } from '@/lib/domain/job/rescore'
import { historyOf, isSameGrade } from '@/lib/domain/reviews/grades'
import type { Review } from '@/lib/domain/reviews/review'
import { findCarryingJobs } from '../jobs/job-row'
import { writeBatch } from '../recorder/write-batch'
import type { Store } from '../store'
import { loadReviews } from '../trials/trial-evidence'
import { findTrial } from '../trials/trial-row'
import { type Counterpart, COUNTERPART_COLUMNS, pairCounterparts } from './counterparts'

/** A copy keeps the time at which its original was sent. An audit that only has the same name does not. */
async function isCopyInAudit(
  { db }: Store,
  { trial_id, verifier_name }: Review,
  copyId: string,
): Promise<boolean> {
  const sentAt = async (id: string): Promise<string | undefined> => {
    const isOwn = and(eq(auditResults.trial_id, id), eq(auditResults.verifier_name, verifier_name))
    return (await db.select({ at: auditResults.requested_at }).from(auditResults).where(isOwn))[0]?.at
  }
  const at = await sentAt(copyId)
  return at !== undefined && at === (await sentAt(trial_id))
}

/** The review as it is given to the Trial's copy, or null where that does not share it. */
async function reviewOfCopy(store: Store, review: Review, copyId: string): Promise<Review | null> {
  const copy = copyReview(review, copyId)
  const { corrects } = review
  if (!corrects) return (await isCopyInAudit(store, review, copyId)) ? copy : null
  const earlier = (await loadReviews(store.db, review.trial_id)).find(({ id }) => id === corrects.review_id)
  // Its id may have been derived in another store.
  const same =
    earlier &&
    historyOf(await loadReviews(store.db, copyId), earlier).find(
      (each) => each.created_at === earlier.created_at && isSameGrade(each, earlier),
    )
  return same ? { ...copy, corrects: { ...corrects, review_id: same.id } } : null
}

/**
 * Gives a correction, or a grade under an audit, to the Trial's copies in rescores and reuses, as if it had come before
 * them. A reviewer cannot tell the copies apart, and must not have to grade each. A copy's own grade stands.
 */
export async function passOnReview(store: Store, jobId: string, review: Review): Promise<void> {
  if (review.settles) return
  for (const job of await findCarryingJobs(store, jobId)) {
    const trial = await findTrial(store, review.trial_id)
    const candidates = await store.db
      .select(COUNTERPART_COLUMNS)
      .from(trials)
      .where(and(eq(trials.job_id, job.id), eq(trials.task, trial.task)))
    for (const [, { id }] of pairCounterparts<Counterpart>(job.plan, [trial], candidates)) {
      const copy = await reviewOfCopy(store, review, id)
      if (!copy) continue
      await writeBatch(store, job.id, [{ type: 'add_review', review: copy, if_awaited: true }])
      await passOnReview(store, job.id, copy)
    }
  }
}
