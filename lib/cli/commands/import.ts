import type { Command } from 'commander'
import { jsonOption } from '../flags'
import { type OutputOptions, printNote, printResult } from '../output'
import { pageLink } from '../text/page-link'

async function importPaths(paths: string[], options: OutputOptions): Promise<void> {
  const [{ withStore }, { importRuns }, { getJobReport }, { formatJobSummary }] = await Promise.all([
    import('../with-store'),
    import('@/lib/store/import-runs'),
    import('@/lib/store/jobs/get-job'),
    import('../text/job'),
  ])
  await withStore(async (store) => {
    const report = await importRuns(store, paths, {
      onJob: ({ name }) => printNote(`Importing ${name}`),
      onWarning: (message) => printNote(`warning: ${message}`),
    })
    const summaries: string[] = []
    for (const { id } of options.json ? [] : report.jobs) {
      summaries.push(formatJobSummary(await getJobReport(store, id)))
    }
    printResult(report, options, () => [...summaries, pageLink('/jobs')].join('\n\n'))
  })
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('store the Harbor jobs and tau-bench results found in files or folders')
    .argument('<paths...>', 'a run, or a folder to search for runs')
    .addOption(jsonOption())
    .action(importPaths)
}
