import { carriedAuditSteps, copyReview } from '@/lib/domain/job/rescore'
import type { AddReviewStep, AnnotateStep, Recorder } from '@/lib/domain/recorder'
import type { AuditBatch } from '@/lib/domain/reviews/audit'
import type { Review } from '@/lib/domain/reviews/review'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { type TrialState, withResult } from '@/lib/domain/trial/trial'

interface TrialGrades {
  /** The result once its reviews are in. */
  graded: ExecutionResult
  /** The original's reviews under the Job's own Verifiers. */
  reviews: Review[]
}

/** People's grades, held by the id of the new Trial until it can take them. */
export class CarriedGrades {
  private readonly byTrial = new Map<string, TrialGrades>()
  /** Those of audits are among them. */
  private readonly allReviews = new Map<string, Review[]>()

  add(trialId: string, { all, ...grades }: TrialGrades & { all: Review[] }): void {
    this.allReviews.set(trialId, all)
    if (all.length > 0) this.byTrial.set(trialId, grades)
  }

  /** A run's own tally knows no reviews. */
  asGraded(trial: TrialState): TrialState {
    const grades = this.byTrial.get(trial.id)
    return grades ? withResult(trial, grades.graded) : trial
  }

  /** The steps that follow the end of the Trial's execution. */
  reviewSteps(trialId: string): AddReviewStep[] {
    const reviews = this.byTrial.get(trialId)?.reviews ?? []
    return reviews.map((review) => ({ type: 'add_review', review: copyReview(review, trialId) }))
  }

  /** Adds each Trial's reviews after its execution, and the original's audits, labels and notes before the Job's end. */
  into(
    recorder: Recorder,
    jobId: string,
    audits: readonly AuditBatch[],
    annotations: readonly AnnotateStep[],
  ): Recorder {
    return {
      record: async (step) => {
        const before =
          step.type === 'finish_job'
            ? [...carriedAuditSteps(jobId, audits, this.allReviews), ...annotations]
            : []
        const after = step.type === 'finish_execution' ? this.reviewSteps(step.trial_id) : []
        for (const each of [...before, step, ...after]) await recorder.record(each)
      },
      flush: () => recorder.flush(),
    }
  }
}
