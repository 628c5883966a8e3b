import type { JobLink } from '@/lib/domain/job/plan'
import type { JobReport, JobStanding } from '@/lib/results/report'
import type { JobSummary } from './get-job'

/** A Job in the public JSON's lists. */
export interface ListedJob
  extends Omit<JobStanding, 'ending_reason'>, Pick<JobReport, 'tags' | 'git' | 'sample'> {
  created_at: string
  trial_count: number
  /** The Job that this one reran or rescored. */
  link: Pick<JobLink, 'kind' | 'job_id'> | null
}

export function toListed(job: JobSummary): ListedJob {
  const { id, name, tags, status, interrupted, stopped, partial, created_at, totals } = job
  const { git = null, sample = null } = job.plan
  const link = job.plan.link ? { kind: job.plan.link.kind, job_id: job.plan.link.job_id } : null
  return {
    id,
    name,
    tags,
    status,
    interrupted,
    stopped,
    partial,
    created_at,
    trial_count: totals.trials,
    git,
    sample,
    link,
  }
}
