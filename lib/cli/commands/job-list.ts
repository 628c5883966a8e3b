import type { Command } from 'commander'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { examples, jsonOption, wholeNumber } from '../flags'
import type { ListedJob } from '../text/job'
import { type OutputOptions, printResult } from '../output'

function toListed(job: JobSummary): ListedJob {
  const {
    id,
    name,
    tags,
    status,
    interrupted,
    stopped,
    created_at,
    plan: { git = null, sample = null },
    totals,
  } = job
  return { id, name, tags, status, interrupted, stopped, created_at, trial_count: totals.trials, git, sample }
}

interface ListOptions extends OutputOptions {
  limit?: number
  archived?: boolean
  search?: string
  tag?: string
}

async function showJobs(options: ListOptions): Promise<void> {
  const { formatJobs } = await import('../text/job')
  const { withStore } = await import('../with-store')
  const { listJobs } = await import('@/lib/store/jobs/list-jobs')
  const { items, choices } = await withStore((store) =>
    listJobs(store, {
      offset: 0,
      limit: options.limit ?? Number.MAX_SAFE_INTEGER,
      archived: options.archived,
      q: options.search,
      tag: options.tag,
    }),
  )
  printResult({ items: items.map(toListed) }, options, (listed) => {
    if (items.length > 0) return formatJobs(listed)
    if (options.search || options.tag) return 'No Job matches.'
    if (options.archived) return 'No Job is archived.'
    return choices.archived > 0 ? 'Every Job is archived. List them with --archived.' : formatJobs(listed)
  })
}

export function addJobListCommand(job: Command): void {
  job
    .command('list')
    .description('list the Jobs, newest first')
    .option('--limit <count>', 'list only this many', wholeNumber(1))
    .option(
      '--search <text>',
      'only Jobs with these words in the name, id, tags, Agents, models, commit or branch',
    )
    .option('--tag <tag>', 'only Jobs with this tag')
    .option('--archived', 'list the archived Jobs in place of the others')
    .addOption(jsonOption())
    .addHelpText('after', examples('job list --limit 5', 'job list --search main --tag nightly'))
    .action(showJobs)
}
