import type { Command } from 'commander'
import type { SpendCap } from '@/lib/runner/jobs/pinned-inputs'
import { readSettings } from '@/lib/system/settings'
import { examples, JOB_ID_HELP, jsonOption, maxSpendOption } from '../../flags'
import type { OutputOptions } from '../../output'

async function resume(typedId: string, options: OutputOptions & { maxSpend?: SpendCap }): Promise<void> {
  const { withStore } = await import('../../with-store')
  const { findRunJob } = await import('../../find-run-job')
  const { showRun } = await import('../../progress/show-run')
  const { resumeJob } = await import('@/lib/runner/jobs/resume-job')
  const { getJobReport } = await import('@/lib/store/jobs/get-job')
  const { id: jobId, queued } = await withStore((store) => findRunJob(store, typedId))
  if (queued) return (await import('../../queued-job')).resumeQueuedJob(jobId, queued, options)
  await showRun(options, async (hooks) => {
    await resumeJob(jobId, { settings: readSettings(), maxSpend: options.maxSpend, ...hooks })
    // Only the store knows of reviews.
    return withStore((store) => getJobReport(store, jobId))
  })
}

export function addJobResumeCommand(job: Command): void {
  job
    .command('resume')
    .description('run the Trials that a Job still lacks, from its pinned inputs')
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(maxSpendOption("the Job's last cap"))
    .addOption(jsonOption())
    .addHelpText('after', examples('job resume 3f9a', 'job resume latest --max-spend 20'))
    .action(resume)
}
