import type { Command } from 'commander'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { examples, jsonOption, wholeNumber } from '../flags'
import type { ListedJob } from '../text/job'
import { type OutputOptions, printResult } from '../output'

function toListed({ id, name, status, interrupted, created_at, totals }: JobSummary): ListedJob {
  return { id, name, status, interrupted, created_at, trial_count: totals.trials }
}

async function showJobs(options: OutputOptions & { limit?: number }): Promise<void> {
  const { formatJobs } = await import('../text/job')
  const { withStore } = await import('../with-store')
  const { listJobs } = await import('@/lib/store/jobs/list-jobs')
  const { items } = await withStore((store) =>
    listJobs(store, { offset: 0, limit: options.limit ?? Number.MAX_SAFE_INTEGER }),
  )
  printResult({ items: items.map(toListed) }, options, formatJobs)
}

export function addJobListCommand(job: Command): void {
  job
    .command('list')
    .description('list the Jobs, newest first')
    .option('--limit <count>', 'list only this many', wholeNumber(1))
    .addOption(jsonOption())
    .addHelpText('after', examples('job list --limit 5'))
    .action(showJobs)
}
