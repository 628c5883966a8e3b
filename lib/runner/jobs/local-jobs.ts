import { join } from 'node:path'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import type { JobReport } from '@/lib/results/schemas/job'
import { countOf } from '@/lib/values/format'
import { planReuse } from '../reuse/plan-reuse'
import { createReuseCarrier } from '../reuse/reuse-job'
import { gitStateOf } from './git-state'
import { resumeLocally, startLocally } from './local-dispatcher'
import { type OpenEval, type RunContext, withOpenEval } from './open-eval'
import {
  findLackingTrials,
  type JobRecord,
  pinnedOverrides,
  planRerun,
  planResume,
  requireAgentsEval,
  requireSameEval,
  type RerunRequest,
  type SpendCap,
} from './operations'
import { locationOf } from './pinned-inputs'
import { RecordedJob } from './recorded-job'
import { withPinnedSources } from './restore-sources'

type Context = RunContext & { maxSpend?: SpendCap }

/** Opens a Job's eval from the copy in its folder, whole or narrowed to one Trial. */
function withPinnedEval<Result>(
  recorded: RecordedJob,
  { trial, ...context }: RunContext & RerunRequest,
  work: (open: OpenEval) => Promise<Result>,
): Promise<Result> {
  const { directory, inputs, job } = recorded
  const evalFile = requireAgentsEval(job)
  const source = { overrides: pinnedOverrides(recorded.toRecord(), trial), cwd: inputs.working_directory }
  return withPinnedSources(directory, inputs, (root) =>
    withOpenEval({ ...source, file: join(root, evalFile) }, context, work),
  )
}

/** Plays what a Job lacks, from its pinned inputs. The report knows the folder alone, and so no reviews. */
export async function resumeJob(
  jobId: string,
  { maxSpend, reused, sameAgents, ...context }: Context & { reused?: StoredJob | null; sameAgents?: boolean },
): Promise<JobReport> {
  const warn = (message: string): void => context.onProgress?.({ type: 'warning', message })
  const recorded = await RecordedJob.read(context.settings.home, jobId)
  const record = recorded.toRecord()
  const settings = planResume(record, { maxSpend })
  const [first, ...others] = recorded.damaged
  if (first && settings) {
    const executions = countOf(others.length + 1, 'execution was', 'executions were')
    warn(`${executions} damaged, as by a power cut, and will be played again. The first: ${first.problem}`)
  }
  const unscored = findLackingTrials(record).onlyScore.length
  if (unscored > 0) {
    const problem = `${countOf(unscored, 'Trial lacks', 'Trials lack')} only a score, so no Agent is run for that.`
    warn(`${problem} Use: npx trialbook job rescore ${jobId} FILE`)
  } else if (!settings) warn('Nothing is missing from this Job, so nothing was run.')
  if (!settings) return recorded.tally.report()
  // The Job is left as it is until its eval has loaded.
  return withPinnedEval(recorded, context, (open) => {
    const { job } = record
    const { tasks } = requireSameEval(record, open.outline.plan, { maxSpend, sameAgents })
    if (job.link?.kind === 'reuse' && !reused)
      warn(`The Job ${job.link.job_id} is gone, so the Trials that were yet to be carried over are played.`)
    const carrier = reused
      ? createReuseCarrier(planReuse(reused, { job, tasks }, open.outline), job, open.player)
      : undefined
    return resumeLocally(open, recorded, { tasks, settings, carrier })
  })
}

/** Plays a Job again from the copy of its eval in its folder, whose commit is therefore the first Job's. */
export async function rerunJob(
  { jobId, trial }: { jobId: string; trial?: RerunRequest['trial'] },
  { maxSpend, ...context }: Context,
): Promise<JobReport> {
  const recorded = await RecordedJob.read(context.settings.home, jobId)
  const { source_root, working_directory } = recorded.inputs
  return withPinnedEval(recorded, { ...context, trial }, (open) => {
    const newJob = planRerun(recorded.toRecord(), open.outline, { trial, maxSpend, git: recorded.job.git })
    return startLocally(open, newJob, { location: { source_root, working_directory } })
  })
}

/** Plays a Job that has no folder again, from the eval `file` as it is now. */
export function rerunJobFromFile(
  { record, file, trial }: { record: JobRecord; file: string; trial?: RerunRequest['trial'] },
  { maxSpend, ...context }: Context,
): Promise<JobReport> {
  requireAgentsEval(record.job)
  return withOpenEval({ file, overrides: pinnedOverrides(record, trial) }, context, async (open) => {
    const newJob = planRerun(record, open.outline, { trial, maxSpend, git: await gitStateOf(file, open) })
    return startLocally(open, newJob, { location: locationOf(file, open.outline.snapshot) })
  })
}
