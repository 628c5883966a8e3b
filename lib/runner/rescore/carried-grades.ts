import type { JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import { closingSteps, copyReview } from '@/lib/domain/job/rescore'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import type { AddReviewStep, Recorder } from '@/lib/domain/recorder'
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

  constructor(
    private readonly original: StoredJob,
    private readonly job: JobPlan,
    private readonly tasks: readonly TaskPlan[],
  ) {}

  add(trialId: string, grades: TrialGrades): void {
    if (grades.reviews.length > 0) this.byTrial.set(trialId, grades)
  }

  /** The steps that follow the end of the Trial's execution. */
  reviewSteps(trialId: string): AddReviewStep[] {
    const reviews = this.byTrial.get(trialId)?.reviews ?? []
    return reviews.map((review) => ({ type: 'add_review', review: copyReview(review, trialId) }))
  }

  /**
   * Adds each Trial's reviews after its execution, and the original's audits, labels and notes before the Job's end.
   * `trials` are those of the run's tally, which knows no reviews, and so is given their outcome.
   */
  into(recorder: Recorder, trials: Map<string, TrialState>): Recorder {
    const { original, job, tasks } = this
    return {
      record: async (step) => {
        if (step.type === 'finish_job') {
          const closing = closingSteps(original, { job, tasks, trials: [...trials.values()] })
          for await (const each of closing) await recorder.record(each)
        }
        await recorder.record(step)
        const trial = step.type === 'finish_execution' && trials.get(step.trial_id)
        if (!trial) return
        for (const each of this.reviewSteps(trial.id)) await recorder.record(each)
        const grades = this.byTrial.get(trial.id)
        if (grades) trials.set(trial.id, withResult(trial, grades.graded))
      },
      flush: () => recorder.flush(),
    }
  }
}
