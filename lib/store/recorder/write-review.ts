import { and, eq } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { auditResults, awaitedReviews, reviews, trials, verifierResults } from '@/db/schema'
import { statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { TrialbookError } from '@/lib/domain/errors'
import { reviewedEvent } from '@/lib/domain/job/event'
import type { AddReviewStep } from '@/lib/domain/recorder'
import { resultOfReviews } from '@/lib/domain/reviews/review'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import { findCorrectionObstacle, findGradingObstacle } from '@/lib/domain/reviews/slot'
import { describeRubricProblems, findRubricProblems } from '@/lib/domain/scoring/rubric'
import { withResult } from '@/lib/domain/trial/trial'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { isOfSlot, loadSlot } from '../reviews/claims/slot-state'
import { loadFinishedExecutions } from '../trials/trial-evidence'
import { logEvents } from './bulk'
import type { LockedJob } from './locked-job'
import { verifierColumns, withListColumns } from './write-executions'
import type { StoredTrial } from '../trials/trial-row'

async function scoreTrial(tx: Database, trial: StoredTrial, reviewed: VerifierResult): Promise<StoredTrial> {
  const execution = (await loadFinishedExecutions(tx, trial.id)).at(-1)
  if (!execution) throw new Error(`Trial ${trial.id} was reviewed without a finished execution.`)
  const results = execution.result.verifier_results
  const position = results.findIndex(({ verifier_name }) => verifier_name === reviewed.verifier_name)
  await tx
    .update(verifierResults)
    .set(verifierColumns(reviewed))
    .where(
      and(
        eq(verifierResults.trial_id, trial.id),
        eq(verifierResults.execution_id, execution.execution_id),
        eq(verifierResults.position, position),
      ),
    )
  const verifier_results = results.with(position, reviewed)
  const next = withResult(trial, {
    ...execution.result,
    // No grade mends a Trial on which another Verifier broke.
    ...(trial.status !== 'failed' && statusAfterScoring(verifier_results)),
    verifier_results,
  })
  await tx.update(trials).set(withListColumns(next, verifier_results)).where(eq(trials.id, trial.id))
  return next
}

/** Adds the review and works out its Verifier's result anew. That scores the Trial, unless it is an audit's. */
export async function writeReview(
  tx: Database,
  job: LockedJob,
  { review, if_awaited }: AddReviewStep,
): Promise<void> {
  const { id, trial_id, verifier_name, reviewer, corrects, created_at } = review
  const [trial] = await tx
    .select()
    .from(trials)
    .where(and(eq(trials.id, trial_id), eq(trials.job_id, job.id)))
  if (!trial) throw new TrialbookError('not_found', `Job ${job.id} has no Trial ${trial_id}.`)
  const slot = await loadSlot(tx, job, trial, verifier_name)
  if (slot.reviews.some((other) => other.id === id)) return

  const obstacle = corrects
    ? findCorrectionObstacle(slot, reviewer, corrects.review_id)
    : findGradingObstacle(slot, reviewer)
  if (obstacle && if_awaited) return
  if (obstacle) throw new TrialbookError('conflict', obstacle)
  const fields = findRubricProblems(slot.verifier.criteria, review.scores)
  if (Object.keys(fields).length > 0) {
    throw new TrialbookError(
      'invalid_input',
      `The review cannot be saved: ${describeRubricProblems(fields)}.`,
      { fields },
    )
  }

  await tx.insert(reviews).values({
    id,
    trial_id,
    verifier_name,
    reviewer: reviewerKey(reviewer),
    corrects: corrects?.review_id,
    created_at,
    review,
  })
  const result = resultOfReviews(slot.verifier, [...slot.reviews, review])
  if (result.status !== 'awaiting_review')
    await tx.delete(awaitedReviews).where(isOfSlot(awaitedReviews, slot))
  if (slot.is_audit)
    await tx.update(auditResults).set({ status: result.status, result }).where(isOfSlot(auditResults, slot))
  const scored = slot.is_audit ? trial : await scoreTrial(tx, trial, result)
  await logEvents(tx, job.id, [reviewedEvent(review, scored)])
}
