import { TrialbookError } from '@/lib/domain/errors'
import { parseJobEdit } from '@/lib/domain/job/edit'
import { describeReuse } from '@/lib/domain/job/reuse'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { findJobPlan } from '@/lib/formats/job-folder/documents'
import type { JobReport } from '@/lib/results/schemas/job'
import { jobDirectory } from '@/lib/system/settings'
import { type RunContext, withOpenEval } from './jobs/open-eval'
import { gitStateOf } from './jobs/git-state'
import { startLocally } from './jobs/local-dispatcher'
import { DEFAULT_RETRIES, planStart } from './jobs/operations'
import { locationOf } from './jobs/pinned-inputs'
import type { Overrides } from './load/resolve-eval'
import { planReuse } from './reuse/plan-reuse'
import { createReuseCarrier, reusing } from './reuse/reuse-job'

export type { RunProgress } from './jobs/open-eval'

export interface RunRequest extends RunContext {
  file: string
  overrides?: Overrides & { retries?: number }
  name?: string
  tags?: string[]
  maxSpendUsd?: number
  /** The Job to carry Trials over from. */
  reused?: StoredJob
  /** A new id by default. A Job that already has a folder is refused. */
  jobId?: string
}

/** Runs an eval file as a new Job in the home's Job folders. It needs no server and no database. */
export async function runEvalFile(request: RunRequest): Promise<JobReport> {
  const { file, settings, jobId, maxSpendUsd: max_spend_usd = null } = request
  const { name, tags } = parseJobEdit({ name: request.name, tags: request.tags })
  const { retries = DEFAULT_RETRIES, ...overrides } = request.overrides ?? {}
  if (jobId && findJobPlan(jobDirectory(settings.home, jobId))) {
    throw new TrialbookError('conflict', `The Job ${jobId} already exists.`)
  }
  return withOpenEval({ file, overrides }, request, async (open) => {
    const git = await gitStateOf(file, open)
    const newJob = planStart(open.outline, {
      id: jobId,
      name,
      tags,
      git,
      settings: { overrides, retries, max_spend_usd },
    })
    const location = { ...locationOf(file, open.outline.snapshot), reused_folder: request.reused?.folder }
    if (!request.reused) return startLocally(open, newJob, { location })
    const reuse = planReuse(request.reused, newJob, open.outline)
    const job = reusing(newJob.job, request.reused)
    open.onProgress?.({ type: 'note', message: describeReuse(reuse.summary) })
    return startLocally(
      open,
      { ...newJob, job },
      { location, carrier: createReuseCarrier(reuse, job, open.player) },
    )
  })
}
