import { TrialbookError } from '@/lib/domain/errors'
import { parseJobEdit } from '@/lib/domain/job/edit'
import { findJobPlan } from '@/lib/formats/job-folder/documents'
import type { JobReport } from '@/lib/results/report'
import { jobDirectory } from '@/lib/system/settings'
import { type RunContext, withOpenEval } from './jobs/open-eval'
import { gitStateOf } from './jobs/git-state'
import { sourceRootOf } from './jobs/pinned-inputs'
import { startJob } from './jobs/start-job'
import type { Overrides } from './load/resolve-eval'

export type { RunProgress } from './jobs/open-eval'

export const DEFAULT_RETRIES = 2

export interface RunRequest extends RunContext {
  file: string
  overrides?: Overrides & { retries?: number }
  name?: string
  tags?: string[]
  maxSpendUsd?: number
  /** A new id by default. A Job that already has a folder is refused. */
  jobId?: string
}

/** Runs an eval file as a new Job in the home's Job folders. It needs no server and no database. */
export async function runEvalFile(request: RunRequest): Promise<JobReport> {
  const { file, settings, jobId, maxSpendUsd: max_spend_usd } = request
  const { name, tags } = parseJobEdit({ name: request.name, tags: request.tags })
  const { retries = DEFAULT_RETRIES, ...overrides } = request.overrides ?? {}
  if (jobId && findJobPlan(jobDirectory(settings.home, jobId))) {
    throw new TrialbookError('conflict', `The Job ${jobId} already exists.`)
  }
  return withOpenEval({ file, overrides }, request, async (open) => {
    const source_root = sourceRootOf(file, open.outline.snapshot)
    const inputs = { source_root, working_directory: process.cwd(), overrides, retries, max_spend_usd }
    const git = await gitStateOf(file, open)
    return startJob(open, { id: jobId, link: null, inputs, labels: { name, tags, git } })
  })
}
