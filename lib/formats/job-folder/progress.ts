import { TrialbookError } from '@/lib/domain/errors'
import { endsEarly, type JobEnding } from '@/lib/domain/job/status'
import type { ExecutionKey } from '@/lib/domain/recorder'
import {
  advanceTrial,
  isExecuting,
  PLANNED,
  type TrialMove,
  type TrialPosition,
  WAITING_STATUSES,
} from '@/lib/domain/trial/status'

/** Where a Job and each of its Trials stand. */
export class JobProgress {
  run = 0
  ending: JobEnding | null = null
  private readonly positions = new Map<string, TrialPosition>()

  plan(trialId: string): void {
    this.positions.set(trialId, PLANNED)
  }

  isPlanned(trialId: string): boolean {
    return this.positions.has(trialId)
  }

  positionOf(trialId: string): TrialPosition {
    const position = this.positions.get(trialId)
    if (!position) throw new TrialbookError('not_found', `Trial ${trialId} is not in this Job's plan.`)
    return position
  }

  isNew(trialId: string, move: TrialMove): boolean {
    // Only a resume takes back the cancelling of Trials that were waiting.
    if (move.status === 'queued' && endsEarly(this.ending)) return false
    return advanceTrial(this.positionOf(trialId), move) !== null
  }

  move(trialId: string, move: TrialMove, retrying = false): void {
    const position = advanceTrial(this.positionOf(trialId), move)
    if (position) this.positions.set(trialId, position)
    if (retrying) this.move(trialId, { status: 'queued', execution_id: move.execution_id + 1 })
  }

  resume(run: number): void {
    this.run = run
    this.ending = null
  }

  finish(run: number, ending: JobEnding): void {
    this.run = run
    this.ending = ending
    if (!endsEarly(ending)) return
    for (const [trialId, { status, executions }] of this.positions.entries()) {
      if (WAITING_STATUSES.includes(status)) this.positions.set(trialId, { status: 'cancelled', executions })
    }
  }

  *openExecutions(): Generator<ExecutionKey> {
    for (const [trial_id, { status, executions }] of this.positions.entries())
      if (isExecuting(status)) yield { trial_id, execution_id: executions - 1 }
  }
}
