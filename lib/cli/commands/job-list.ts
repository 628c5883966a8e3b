import type { Command } from 'commander'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { examples, jsonOption, wholeNumber } from '../flags'
import type { ListedJob } from '../text/job'
import { type OutputOptions, printResult } from '../output'

function toListed({ id, name, tags, status, interrupted, created_at, totals }: JobSummary): ListedJob {
  return { id, name, tags, status, interrupted, created_at, trial_count: totals.trials }
}

async function showJobs(options: OutputOptions & { limit?: number; archived?: boolean }): Promise<void> {
  const { formatJobs } = await import('../text/job')
  const { withStore } = await import('../with-store')
  const { listJobs } = await import('@/lib/store/jobs/list-jobs')
  const { items, choices } = await withStore((store) =>
    listJobs(store, {
      offset: 0,
      limit: options.limit ?? Number.MAX_SAFE_INTEGER,
      archived: options.archived,
    }),
  )
  printResult({ items: items.map(toListed) }, options, (listed) => {
    if (items.length > 0) return formatJobs(listed)
    if (options.archived) return 'No Job is archived.'
    return choices.archived > 0 ? 'Every Job is archived. List them with --archived.' : formatJobs(listed)
  })
}

export function addJobListCommand(job: Command): void {
  job
    .command('list')
    .description('list the Jobs, newest first')
    .option('--limit <count>', 'list only this many', wholeNumber(1))
    .option('--archived', 'list the archived Jobs in place of the others')
    .addOption(jsonOption())
    .addHelpText('after', examples('job list --limit 5'))
    .action(showJobs)
}
