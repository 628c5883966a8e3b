import { TrialbookError } from '@/lib/domain/errors'
import { allowsStatus, JobState } from '@/lib/domain/job/job-state'
import type { ExecutionKey } from '@/lib/domain/recorder'
import {
  advanceTrial,
  isExecuting,
  PLANNED,
  type TrialMove,
  type TrialPosition,
} from '@/lib/domain/trial/status'

/** A Job's state with only the position of each Trial, which is all that its events tell. */
export class JobProgress extends JobState<TrialPosition> {
  plan(trialId: string): void {
    if (!this.trials.has(trialId)) this.trials.set(trialId, PLANNED)
  }

  positionOf(trialId: string): TrialPosition {
    const position = this.trials.get(trialId)
    if (!position) throw new TrialbookError('not_found', `Trial ${trialId} is not in this Job's plan.`)
    return position
  }

  isNew(trialId: string, move: TrialMove): boolean {
    return allowsStatus(this.latest, move.status) && advanceTrial(this.positionOf(trialId), move) !== null
  }

  move(trialId: string, move: TrialMove, retrying = false): void {
    const position = advanceTrial(this.positionOf(trialId), move)
    if (position) this.trials.set(trialId, position)
    if (retrying) this.move(trialId, { status: 'queued', execution_id: move.execution_id + 1 })
  }

  *openExecutions(): Generator<ExecutionKey> {
    for (const [trial_id, { status, executions }] of this.trials)
      if (isExecuting(status)) yield { trial_id, execution_id: executions - 1 }
  }
}
