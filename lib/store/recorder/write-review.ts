import { and, eq } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { reviews, trials, verifierResults } from '@/db/schema'
import { statusAfterScoring } from '@/lib/domain/assessment'
import { TrialbookError } from '@/lib/domain/errors'
import { reviewedEvent } from '@/lib/domain/event'
import type { AddReviewStep } from '@/lib/domain/recorder'
import { resultOfReviews } from '@/lib/domain/reviews/review'
import { describeRubricProblems, findRubricProblems } from '@/lib/domain/rubric'
import { withResult } from '@/lib/domain/trial'
import { loadFinishedExecutions, loadReviews } from '../trials/trial-evidence'
import { logEvents } from './bulk'
import type { LockedJob } from './locked-job'
import { verifierColumns } from './write-executions'

/** Adds the review and, if it is the last one needed, scores the Trial. */
export async function writeReview(
  tx: Database,
  job: LockedJob,
  { review, if_awaited }: AddReviewStep,
): Promise<void> {
  const { id, trial_id, verifier_name, reviewer, created_at } = review
  const [trial] = await tx
    .select()
    .from(trials)
    .where(and(eq(trials.id, trial_id), eq(trials.job_id, job.id)))
  if (!trial) throw new TrialbookError('not_found', `Job ${job.id} has no Trial ${trial_id}.`)
  const earlier = (await loadReviews(tx, trial_id)).filter((other) => other.verifier_name === verifier_name)
  if (earlier.some((other) => other.id === id)) return

  const execution = (await loadFinishedExecutions(tx, trial_id)).at(-1)
  const results = execution?.result.verifier_results ?? []
  const position = results.findIndex(
    (result) => result.verifier_name === verifier_name && result.status === 'awaiting_review',
  )
  const verifier = job.plan.verifiers.find(({ name }) => name === verifier_name)
  if (trial.status !== 'awaiting_review' || !execution || !verifier || position < 0) {
    if (if_awaited) return
    const cause =
      earlier.length > 0
        ? `was already graded by ${earlier.map((other) => other.reviewer).join(', ')}`
        : 'awaits no review'
    throw new TrialbookError('conflict', `This Trial ${cause} under "${verifier_name}".`)
  }
  if (earlier.some((other) => other.reviewer === reviewer)) {
    throw new TrialbookError(
      'conflict',
      `${reviewer} has already graded this Trial under "${verifier_name}".`,
    )
  }
  const fields = findRubricProblems(verifier.criteria, review.scores)
  if (Object.keys(fields).length > 0) {
    throw new TrialbookError(
      'invalid_input',
      `The review cannot be saved: ${describeRubricProblems(fields)}.`,
      { fields },
    )
  }

  await tx.insert(reviews).values({ id, trial_id, verifier_name, reviewer, created_at, review })
  const reviewed = resultOfReviews(verifier, [...earlier, review])
  await tx
    .update(verifierResults)
    .set(verifierColumns(reviewed))
    .where(
      and(
        eq(verifierResults.trial_id, trial_id),
        eq(verifierResults.execution_id, execution.execution_id),
        eq(verifierResults.position, position),
      ),
    )
  const verifier_results = results.with(position, reviewed)
  const next = withResult(trial, {
    ...execution.result,
    ...statusAfterScoring(verifier_results),
    verifier_results,
  })
  await tx.update(trials).set(next).where(eq(trials.id, trial_id))
  await logEvents(tx, job.id, [reviewedEvent(review, next)])
}
