import type { TrialPlan } from '@/lib/domain/job/plan'
import type { JobReport } from '@/lib/results/report'
import type { RunContext } from './open-eval'
import { withPinnedEval } from './open-pinned-eval'
import { type SpendCap, withCap } from './pinned-inputs'
import { RecordedJob } from './recorded-job'
import { startJob } from './start-job'

/** Plays a Job again from its pinned inputs, or only one of its Trials, as a new Job that links to it. */
export async function rerunJob(
  { jobId, trial }: { jobId: string; trial?: Pick<TrialPlan, 'id' | 'agent' | 'task'> },
  { maxSpend, ...context }: RunContext & { maxSpend?: SpendCap },
): Promise<JobReport> {
  const recorded = await RecordedJob.read(context.settings.home, jobId)
  const part = trial && { agents: [trial.agent], tasks: [trial.task], attempts: 1 }
  const inputs = {
    ...withCap(recorded.inputs, maxSpend),
    overrides: { ...recorded.inputs.overrides, ...part },
  }
  const link = { kind: 'rerun', job_id: jobId, trial_id: trial?.id ?? null } as const
  // The files are the first Job's, and so is their commit. Its tags stay behind, or they would move `latest:TAG`.
  const labels = { name: recorded.job.name, git: recorded.job.git }
  return withPinnedEval(recorded, { ...context, part }, (open) => startJob(open, { link, inputs, labels }))
}
