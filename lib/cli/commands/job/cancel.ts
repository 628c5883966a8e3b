import type { Command } from 'commander'
import { readSettings } from '@/lib/system/settings'
import { examples, JOB_ID_HELP, jsonOption } from '../../flags'
import { type OutputOptions, printResult } from '../../output'

async function cancel(typedId: string, options: OutputOptions): Promise<void> {
  const { withStore } = await import('../../with-store')
  const { findRunJob } = await import('../../find-run-job')
  const { formatJobSummary } = await import('../../text/job')
  const { cancelJob } = await import('@/lib/runner/jobs/cancel-job')
  const { getJobReport } = await import('@/lib/store/jobs/get-job')
  const { id: jobId, queued } = await withStore((store) => findRunJob(store, typedId))
  if (queued) await (await import('../../queued-job')).cancelQueuedJob(jobId)
  else await cancelJob(readSettings(), jobId)
  printResult(await withStore((store) => getJobReport(store, jobId)), options, formatJobSummary)
}

export function addJobCancelCommand(job: Command): void {
  job
    .command('cancel')
    .description('cancel a running or interrupted Job, and keep the Trials that it finished')
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(jsonOption())
    .addHelpText('after', examples('job cancel 3f9a'))
    .action(cancel)
}
