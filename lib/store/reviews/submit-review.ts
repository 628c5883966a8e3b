import { TrialbookError } from '@/lib/domain/errors'
import { deriveId } from '@/lib/domain/hash'
import { recordAll } from '@/lib/domain/recorder'
import { findSubmissionProblems, type ReviewSubmission } from '@/lib/domain/reviews/submission'
import { findJob } from '../jobs/job-row'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { findTrial } from '../trials/trial-row'
import { findNextReview } from './find-next-review'
import type { ReviewSlot } from './open-reviews'

/** Records the review, and gives what its reviewer should grade next, if anything. */
export async function submitReview(store: Store, submission: ReviewSubmission): Promise<ReviewSlot | null> {
  const { verifier_name, scores, feedback } = submission
  const trial = await findTrial(store, submission.trial_id)
  const job = await findJob(store, trial.job_id)
  const verifier = job.plan.verifiers.find(({ name, kind }) => name === verifier_name && kind === 'human')
  if (!verifier) {
    throw new TrialbookError('not_found', `Job "${job.name}" has no human Verifier named "${verifier_name}".`)
  }
  const fields = findSubmissionProblems(verifier.criteria, submission)
  const problems = Object.values(fields)
  if (problems.length > 0) throw new TrialbookError('invalid_input', problems.join(' '), { fields })

  const reviewer = submission.reviewer.trim()
  const content = { trial_id: trial.id, verifier_name, reviewer, scores, feedback }
  // The id follows from the content, so a second click or a resent request is the same review.
  const review = { ...content, id: deriveId('rev', content), created_at: new Date().toISOString() }
  await recordAll(createStoreRecorder(store, job.id), [{ type: 'add_review', review }])
  return findNextReview(store, { reviewer, after: { job_id: job.id, verifier_name } })
}
