import type { Command } from 'commander'
import { describeStorage } from '@/lib/system/home'
import { readSettings } from '@/lib/system/settings'
import { examples, hostedOption, jsonOption, once, wholeNumber } from '../../flags'
import type { HostedOptions } from '../../hosted/look-up'
import { type OutputOptions, printResult } from '../../output'

interface ListOptions extends OutputOptions, HostedOptions {
  limit?: number
  archived?: boolean
  search?: string
  tag?: string
}

async function showJobs(options: ListOptions): Promise<void> {
  const { formatJobs } = await import('../../text/job')
  const { withStore } = await import('../../with-store')
  const { askHosted } = await import('../../hosted/look-up')
  const { listJobs } = await import('@/lib/store/jobs/list-jobs')
  const { toListed } = await import('@/lib/store/jobs/listed-job')
  const { limit = Number.MAX_SAFE_INTEGER, archived, search: q, tag } = options
  const query = { limit, archived, q, tag }
  const local = options.hosted ? null : await withStore((store) => listJobs(store, { ...query, offset: 0 }))
  const items =
    local?.items.map(toListed) ??
    (await askHosted('The Jobs come', (project) => project.listJobs(query))).result
  printResult({ items }, options, (listed) => {
    if (items.length > 0) return formatJobs(listed)
    if (q || tag) return 'No Job matches.'
    if (archived) return 'No Job is archived.'
    if (!local)
      return 'The hosted project has no Jobs, or only archived ones. Add one with `npx trialbook job record`.'
    if (local.choices.archived > 0) return 'Every Job is archived. List them with --archived.'
    return `No Jobs yet in ${describeStorage(readSettings())}. Make one with \`npx trialbook run FILE\` or \`npx trialbook import PATH\`.
For Jobs that were run from another folder, go there, or set TRIALBOOK_HOME.`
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
    .option('--tag <tag>', 'only Jobs with this tag', once)
    .option('--archived', 'list the archived Jobs instead')
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('job list --limit 5', 'job list --search main --tag nightly'))
    .action(showJobs)
}
