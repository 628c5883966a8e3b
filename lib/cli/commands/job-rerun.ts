import type { Command } from 'commander'
import { readSettings } from '@/lib/system/settings'
import { examples, jsonOption } from '../flags'
import type { OutputOptions } from '../output'

async function rerun(typedId: string, options: OutputOptions): Promise<void> {
  const { withStore } = await import('../with-store')
  const { findRunJobId } = await import('../find-run-job')
  const { showRun } = await import('../progress/show-run')
  const { rerunJob } = await import('@/lib/runner/jobs/rerun-job')
  const jobId = await withStore((store) => findRunJobId(store, typedId))
  await showRun(options, (hooks) => rerunJob({ jobId }, { settings: readSettings(), ...hooks }))
}

export function addJobRerunCommand(job: Command): void {
  job
    .command('rerun')
    .description('run a Job again from its pinned inputs, as a new Job')
    .argument('<job-id>', 'an id, or any unique start of one')
    .addOption(jsonOption())
    .addHelpText('after', examples('job rerun 3f9a'))
    .action(rerun)
}
