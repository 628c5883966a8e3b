import { deriveJobStatus, endsEarly, type JobEnding } from '@/lib/domain/job/status'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { FinishJobStep, Recorder, Step } from '@/lib/domain/recorder'
import { WAITING_STATUSES } from '@/lib/domain/trial/status'
import { applyStep, CANCELLED_UNSTARTED, plannedTrial, type TrialState } from '@/lib/domain/trial/trial'
import { totalJob } from './job-totals'
import { addBusyTime, type BusyTimes } from './projection'
import { type JobReport, reportJob } from './report'

/** A Recorder that keeps only each Trial's state, in memory, so that a run can report without a database. */
export class JobTally implements Recorder {
  readonly trials = new Map<string, TrialState>()
  private readonly busyTimes: BusyTimes = new Map()
  private job: JobPlan | null = null
  private ending: JobEnding | null = null
  private endingReason: string | null = null

  async record(step: Step): Promise<void> {
    if (step.type === 'plan_job') this.job = step.job
    else if (step.type === 'finish_job') this.finish(step)
    else if (step.type === 'plan_trials') {
      for (const plan of step.trials)
        if (!this.trials.has(plan.id)) this.trials.set(plan.id, plannedTrial(plan))
    } else if (step.type === 'set_status' || step.type === 'finish_execution') {
      const trial = this.trials.get(step.trial_id)
      const next = trial && applyStep(trial, step)
      if (next) this.trials.set(next.id, next)
      // Only a pilot needs them.
      if (next && step.type === 'finish_execution' && this.job?.sample)
        addBusyTime(this.busyTimes, step.receipt)
    }
  }

  async flush(): Promise<void> {}

  report(): JobReport {
    if (!this.job) throw new Error('No Job was planned.')
    const trials = [...this.trials.values()]
    const totals = totalJob(this.job, trials)
    const standing = {
      id: this.job.id,
      name: this.job.name,
      plan: this.job,
      status: deriveJobStatus(this.ending, totals.statuses),
      interrupted: this.ending === 'interrupted',
      stopped: this.ending === 'stopped',
      partial: totals.partial,
      ending_reason: this.endingReason,
    }
    return reportJob(standing, totals, trials, this.busyTimes)
  }

  private finish({ ending, reason }: FinishJobStep): void {
    this.ending = ending
    this.endingReason = reason
    if (!endsEarly(ending)) return
    for (const trial of this.trials.values()) {
      if (WAITING_STATUSES.includes(trial.status))
        this.trials.set(trial.id, { ...trial, ...CANCELLED_UNSTARTED })
    }
  }
}
