import type { JobPlan } from '@/lib/domain/job/plan'
import {
  addReading,
  type CappedJob,
  explainCapStop,
  NOTHING_SPENT,
  readSpend,
  type SpendReading,
  warnOfCap,
} from '@/lib/domain/spend/spend-cap'
import type { TrialState } from '@/lib/domain/trial/trial'
import { hasSimulatedSpend } from '@/lib/results/job-totals'

/** Keeps a running total of a Job's spend, over all of its runs, to hold against its cap. */
export class SpendWatch {
  private readonly job: CappedJob
  private readonly readings = new Map<string, SpendReading>()
  private total = NOTHING_SPENT

  constructor(job: JobPlan, capUsd: number, trials: Iterable<TrialState>) {
    this.job = { id: job.id, capUsd, simulated: hasSimulatedSpend(job) }
    for (const trial of trials) this.update(trial)
  }

  update(trial: TrialState): void {
    const reading = readSpend(trial)
    const others = addReading(this.total, this.readings.get(trial.id) ?? NOTHING_SPENT, -1)
    this.total = addReading(others, reading)
    this.readings.set(trial.id, reading)
  }

  get stopReason(): string | null {
    return explainCapStop(this.job, this.total)
  }

  get warning(): string | null {
    return warnOfCap(this.job, this.total)
  }
}
