import type { Command } from 'commander'
import { formatCount } from '@/lib/domain/format'
import { jobBadge } from '@/lib/domain/labels'
import type { JobStanding } from '@/lib/results/report'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { jsonOption, wholeNumber } from './flags'
import { formatTable, type OutputOptions, printResult } from './output'

interface ListedJob extends Omit<JobStanding, 'ending_reason'> {
  created_at: string
  trial_count: number
}

function toListed({ id, name, status, interrupted, created_at, totals }: JobSummary): ListedJob {
  return { id, name, status, interrupted, created_at, trial_count: totals.trials }
}

function formatJobs({ items }: { items: ListedJob[] }): string {
  if (items.length === 0) return 'No Jobs yet. Make one with `trialbook run FILE` or `trialbook import PATH`.'
  return formatTable(
    ['Job', 'Name', 'Status', 'Trials', 'Started (UTC)'],
    items.map((job) => [
      job.id,
      job.name,
      jobBadge(job).label,
      formatCount(job.trial_count),
      job.created_at.slice(0, 16).replace('T', ' '),
    ]),
  )
}

async function showJobs(options: OutputOptions & { limit?: number }): Promise<void> {
  const { withStore } = await import('./with-store')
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
    .action(showJobs)
}
