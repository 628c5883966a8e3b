import type { JobReport, JobStanding } from '@/lib/results/report'
import type { JobSummary } from './get-job'

/** A Job in the public JSON's lists. */
export interface ListedJob
  extends Omit<JobStanding, 'ending_reason'>, Pick<JobReport, 'tags' | 'git' | 'sample'> {
  created_at: string
  trial_count: number
}

export function toListed(job: JobSummary): ListedJob {
  const { id, name, tags, status, interrupted, stopped, created_at, totals } = job
  const { git = null, sample = null } = job.plan
  return { id, name, tags, status, interrupted, stopped, created_at, trial_count: totals.trials, git, sample }
}
