import type { TrialOrigin } from '@/lib/domain/trial/execution'
import { hostedTrialId } from '@/lib/hosted/publishing'
import type { JobToCompare } from '@/lib/results/compare/side'
import type { ComparedTrial } from '@/lib/results/schemas/comparison'

function originOf(job: JobToCompare, { id, carried_from }: ComparedTrial): TrialOrigin {
  return carried_from ?? { job_id: job.id, trial_id: id }
}

/** A hosted project has ids of its own. A local Trial that it also holds gets the origin that it has there, so that the two are known as one. */
export function alignOrigins(jobs: JobToCompare[], isHosted: (job: JobToCompare) => boolean): JobToCompare[] {
  const origins = jobs.filter(isHosted).flatMap((job) => job.trials.map((trial) => originOf(job, trial)))
  if (origins.length === 0) return jobs
  const hosted = new Map(origins.map((origin) => [origin.trial_id, origin]))
  const jobIds = [...new Set(origins.map(({ job_id }) => job_id))]
  function align(job: JobToCompare, trial: ComparedTrial): ComparedTrial {
    const { trial_id } = originOf(job, trial)
    const [carried_from] = jobIds.flatMap((jobId) => hosted.get(hostedTrialId(jobId, trial_id)) ?? [])
    return carried_from ? { ...trial, carried_from } : trial
  }
  return jobs.map((job) =>
    isHosted(job) ? job : { ...job, trials: job.trials.map((trial) => align(job, trial)) },
  )
}
