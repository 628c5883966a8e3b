import type { Command } from 'commander'
import type { SpendCap } from '@/lib/runner/jobs/pinned-inputs'
import { readSettings } from '@/lib/system/settings'
import { examples, JOB_ID_HELP, jsonOption, maxSpendOption } from '../../flags'
import type { OutputOptions } from '../../output'

async function rerun(typedId: string, options: OutputOptions & { maxSpend?: SpendCap }): Promise<void> {
  const { withStore } = await import('../../with-store')
  const { findRunJobId } = await import('../../find-run-job')
  const { showRun } = await import('../../progress/show-run')
  const { rerunJob } = await import('@/lib/runner/jobs/rerun-job')
  const jobId = await withStore((store) => findRunJobId(store, typedId))
  await showRun(options, (hooks) =>
    rerunJob({ jobId }, { settings: readSettings(), maxSpend: options.maxSpend, ...hooks }),
  )
}

export function addJobRerunCommand(job: Command): void {
  job
    .command('rerun')
    .description('run a Job again from its pinned inputs, as a new Job')
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(maxSpendOption("the Job's last cap"))
    .addOption(jsonOption())
    .addHelpText('after', examples('job rerun 3f9a', 'job rerun latest --max-spend 20'))
    .action(rerun)
}
