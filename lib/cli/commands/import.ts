import { setFlagsFromString } from 'node:v8'
import { type Command, Option } from 'commander'
import type { ImportReport } from '@/lib/store/import/import-runs'
import type { Store } from '@/lib/store/store'
import { addOutageAdvice } from '@/lib/system/outage'
import { examples, jsonOption } from '../flags'
import { type OutputOptions, printNote, printResult } from '../output'
import { pageLink } from '../text/page-link'

export async function importWithProgress(store: Store, paths: string[]): Promise<ImportReport> {
  const { importRuns } = await import('@/lib/store/import/import-runs')
  return importRuns(store, paths, {
    onJob: ({ name }) => printNote(`Importing ${name}`),
    onWarning: (message) => printNote(`warning: ${message}`),
  }).catch((error: unknown) =>
    Promise.reject(addOutageAdvice(error, 'Importing again adds what is missing.')),
  )
}

async function importPaths(paths: string[], options: OutputOptions & { project?: string }): Promise<void> {
  // By default V8 lets garbage grow to three times what is held, which for a large run is most of the memory used.
  setFlagsFromString('--heap-growing-percent=40')
  const [{ withStore }, { getJobFigures }, { formatJobFigures }] = await Promise.all([
    import('../with-store'),
    import('@/lib/store/jobs/get-job'),
    import('../text/job'),
  ])
  await withStore(async (opened) => {
    const store = { ...opened, projectId: options.project ?? opened.projectId }
    const report = await importWithProgress(store, paths)
    const summaries: string[] = []
    for (const { id } of options.json ? [] : report.jobs) {
      summaries.push(formatJobFigures(await getJobFigures(store, id)))
    }
    const page = report.jobs.length === 1 ? `/jobs/${report.jobs[0]?.id}` : '/jobs'
    printResult(report, options, () => [...summaries, pageLink(page)].join('\n\n'))
  })
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('store the runs found in files or folders: Harbor, Inspect, ATIF, chat transcripts and more')
    .argument('<paths...>', 'a run, a zip, or a folder to search for runs')
    .addOption(jsonOption())
    // For the server, which has checked who uploads.
    .addOption(new Option('--project <id>', 'the project to store them in').hideHelp())
    .addHelpText('after', examples('import ./logs', 'import run.eval export.zip --json'))
    .action(importPaths)
}
