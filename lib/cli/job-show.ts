import type { Command } from 'commander'
import { jsonOption } from './flags'
import { type OutputOptions, printResult } from './output'

async function showJob(jobId: string, options: OutputOptions): Promise<void> {
  const { withStore } = await import('./with-store')
  const { getJobReport } = await import('@/lib/store/jobs/get-job')
  const { formatJobSummary, formatJobTrials } = await import('./job-text')
  const report = await withStore((store) => getJobReport(store, jobId))
  printResult(report, options, (job) => `${formatJobTrials(job)}\n\n${formatJobSummary(job)}`)
}

export function addJobShowCommand(job: Command): void {
  job
    .command('show')
    .description("show a Job's Trials and each Agent's score")
    .argument('<job-id>', 'an id, or any unique start of one')
    .addOption(jsonOption())
    .action(showJob)
}
