import type { ExecutionResult } from '@/lib/domain/trial/execution'
import type { Recorder, Step } from '@/lib/domain/recorder'
import type { AuditBatch } from '@/lib/domain/reviews/audit'
import type { Review } from '@/lib/domain/reviews/review'
import { type TrialState, withResult } from '@/lib/domain/trial/trial'

interface TrialGrades {
  /** The result once its reviews are in. */
  graded: ExecutionResult
  /** Under the Job's own Verifiers. */
  reviews: Review[]
  /** Those of audits are among them. */
  all: Review[]
}

/** People's grades, held until the Trials that they belong to can take them. */
export class CarriedGrades {
  private readonly byTrial = new Map<string, TrialGrades | null>()

  /** The audits name the new Trials. */
  constructor(private readonly audits: readonly AuditBatch[]) {}

  add(trialId: string, grades: TrialGrades): void {
    this.byTrial.set(trialId, grades.all.length > 0 ? grades : null)
  }

  /** A run's own tally knows no reviews. */
  asGraded(trial: TrialState): TrialState {
    const grades = this.byTrial.get(trial.id)
    return grades ? withResult(trial, grades.graded) : trial
  }

  /** Adds each Trial's reviews after its execution, and the audits before the Job's end. */
  into(recorder: Recorder): Recorder {
    return {
      record: async (step) => {
        if (step.type === 'finish_job') for (const each of this.auditSteps()) await recorder.record(each)
        await recorder.record(step)
        if (step.type !== 'finish_execution') return
        for (const review of this.byTrial.get(step.trial_id)?.reviews ?? [])
          await recorder.record({ type: 'add_review', review })
      },
      flush: () => recorder.flush(),
    }
  }

  private *auditSteps(): Generator<Step> {
    for (const batch of this.audits) {
      const trial_ids = batch.trial_ids.filter((id) => this.byTrial.has(id))
      if (trial_ids.length > 0) yield { type: 'plan_audit', ...batch, trial_ids }
      for (const review of trial_ids.flatMap((id) => this.byTrial.get(id)?.all ?? []))
        if (review.verifier_name === batch.audit.name) yield { type: 'add_review', review }
    }
  }
}
