import type { ListedJob } from '@/lib/results/schemas/job'
import type { JobSummary } from './get-job'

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
