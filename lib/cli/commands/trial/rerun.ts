import type { Command } from 'commander'
import { readSettings } from '@/lib/system/settings'
import { examples, jsonOption } from '../../flags'
import type { OutputOptions } from '../../output'

async function rerun(typedId: string, options: OutputOptions): Promise<void> {
  const { withStore } = await import('../../with-store')
  const { findRunJobId } = await import('../../find-run-job')
  const { showRun } = await import('../../progress/show-run')
  const { rerunJob } = await import('@/lib/runner/jobs/rerun-job')
  const { findLocalTrial } = await import('../../hosted/local-ids')
  const original = await withStore(async (store) => {
    const trial = await findLocalTrial(store, typedId)
    return { trial, jobId: await findRunJobId(store, trial.job_id) }
  })
  await showRun(options, (hooks) => rerunJob(original, { settings: readSettings(), ...hooks }))
}

export function addTrialRerunCommand(trial: Command): void {
  trial
    .command('rerun')
    .description('run a Trial again from its pinned inputs, as a new Job of one Trial')
    .argument('<trial-id>', 'an id, or any unique start of one')
    .addOption(jsonOption())
    .addHelpText('after', examples('trial rerun 8c21'))
    .action(rerun)
}
