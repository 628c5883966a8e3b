import { describeEnding } from '@/lib/domain/job/ending-cause'
import { allowsStatus, JobState } from '@/lib/domain/job/job-state'
import type { JobPlan } from '@/lib/domain/job/plan'
import { deriveJobStatus } from '@/lib/domain/job/status'
import type { FinishExecutionStep, Recorder, SetStatusStep, Step } from '@/lib/domain/recorder'
import { addReading, NOTHING_SPENT, readSpend } from '@/lib/domain/spend/spend-cap'
import { applyStep, plannedTrial, type TrialState } from '@/lib/domain/trial/trial'
import { totalJob } from './job-totals'
import { addBusyTime, type BusyTimes } from './projection'
import { reportJob } from './report'
import type { JobReport } from './schemas/job'

/** A Recorder that keeps a Job's state in memory, so that a run can report without a database. */
export class JobTally extends JobState<TrialState> implements Recorder {
  /** Over all of the Job's runs, as a cap counts it. */
  spent = NOTHING_SPENT
  private readonly busyTimes: BusyTimes = new Map()
  private job: JobPlan | null = null

  async record(step: Step): Promise<void> {
    if (step.type === 'plan_job') this.job = step.job
    else if (step.type === 'heartbeat' || step.type === 'finish_job') this.applyRunStep(step)
    else if (step.type === 'plan_trials') {
      for (const plan of step.trials)
        if (!this.trials.has(plan.id)) this.trials.set(plan.id, plannedTrial(plan))
    } else if (step.type === 'finish_execution') this.moveTrial(step)
    else if (step.type === 'set_status' && allowsStatus(this.latest, step.status)) this.moveTrial(step)
  }

  async flush(): Promise<void> {}

  report(): JobReport {
    if (!this.job) throw new Error('No Job was planned.')
    const { ending, ending_cause, ending_reason } = this.latest
    const trials = [...this.trials.values()]
    const totals = totalJob(this.job, trials)
    const standing = {
      id: this.job.id,
      name: this.job.name,
      plan: this.job,
      status: deriveJobStatus(ending, totals.statuses),
      interrupted: ending === 'interrupted',
      stopped: ending === 'stopped',
      partial: totals.partial,
      ending_reason: describeEnding(ending_cause, ending_reason),
      ending_cause,
    }
    return reportJob(standing, totals, trials, this.busyTimes)
  }

  private moveTrial(step: SetStatusStep | FinishExecutionStep): void {
    const trial = this.trials.get(step.trial_id)
    const next = trial && applyStep(trial, step)
    if (!next) return
    this.trials.set(next.id, next)
    if (next.spend !== trial.spend)
      this.spent = addReading(addReading(this.spent, readSpend(trial), -1), readSpend(next))
    // Only a pilot needs them.
    if (step.type === 'finish_execution' && this.job?.sample) addBusyTime(this.busyTimes, step.receipt)
  }
}
