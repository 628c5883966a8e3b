import { extname, resolve } from 'node:path'
import { type Command, Option } from 'commander'
import { TrialbookError } from '@/lib/domain/errors'
import { endingOf, JOB_DOWNLOAD_FORMATS } from '@/lib/viewing/export-formats'
import { examples, JOB_ID_HELP, jsonOption } from '../../flags'
import { type OutputOptions, printNote, printResult } from '../../output'
import { addTrialFilterFlags, readTrialFilter, type TrialFilterFlags } from '../../trial-filter-flags'

const FORMATS = ['folder', 'html', ...JOB_DOWNLOAD_FORMATS] as const
type Format = (typeof FORMATS)[number]

interface ExportOptions extends OutputOptions, TrialFilterFlags {
  format?: Format
  out?: string
}

function formatOfPath(path: string): Format {
  if (path.toLowerCase().endsWith(endingOf('tasks'))) return 'tasks'
  const ending = extname(path).slice(1).toLowerCase()
  if (ending === 'html') return ending
  const format = JOB_DOWNLOAD_FORMATS.find((known) => endingOf(known) === `.${ending}`)
  // A folder's name may hold a version, such as gpt-4.1.
  if (format || !/^[a-z]+$/.test(ending)) return format ?? 'folder'
  throw new TrialbookError(
    'usage',
    `.${ending} is not an export format. End the path in .zip, .html, .csv, .jsonl, .xml or .tasks.jsonl, or give --format.`,
  )
}

async function exportJob(jobId: string, { out, ...options }: ExportOptions): Promise<void> {
  const format = options.format ?? (out === undefined ? 'zip' : formatOfPath(out))
  const filter = await readTrialFilter(options)
  const isWhole = format === 'zip' || format === 'folder'
  if (isWhole && Object.values(filter).some((value) => value !== undefined))
    throw new TrialbookError(
      'usage',
      `A ${format} holds the whole Job. To filter, give --format html, csv, jsonl, junit or tasks.`,
    )
  const isPrinted = out === undefined && !isWhole && format !== 'html'
  const warn = (message: string): void => printNote(`warning: ${message}`)
  if (isPrinted && options.json) {
    throw new TrialbookError(
      'usage',
      `With --json, give --out: standard output cannot also hold the ${format}.`,
    )
  }
  const { withStore } = await import('../../with-store')
  const { printStream, writeNew, writeNewFile } = await import('../../write-export')
  const { findCurrentPlan } = await import('@/lib/store/jobs/job-row')
  const { exportJobFolder, openJobExport } = await import('@/lib/store/export/export-job')
  const { exportName } = await import('@/lib/store/export/export-name')
  const { defaultReviewer } = await import('@/lib/system/default-reviewer')
  const { findFiltered } = await import('@/lib/store/trials/find-filtered')
  const { describeFiltered } = await import('../../text/job')
  const recipient = { viewer: defaultReviewer(), warn }
  await withStore(async (store) => {
    const job = await findCurrentPlan(store, jobId)
    const found = await findFiltered(store, job.id, filter)
    if (found) printNote(describeFiltered(found.filtered))
    if (isPrinted) return printStream(await openJobExport(store, job, { ...filter, format }, recipient))
    const path = out ?? exportName(job.name, job.id) + (format === 'folder' ? '' : endingOf(format))
    if (format === 'folder') await writeNew(path, (staged) => exportJobFolder(store, job, staged, recipient))
    else if (format === 'html')
      await (await import('../../write-report')).writeJobReport(store, job.id, filter, path)
    else await writeNewFile(path, () => openJobExport(store, job, { ...filter, format }, recipient))
    printResult(
      { id: job.id, format, path: resolve(path), filtered: found?.filtered },
      options,
      () => `Exported ${job.name} to ${path}`,
    )
  })
}

export function addJobExportCommand(job: Command): void {
  addTrialFilterFlags(job.command('export'))
    .description(
      'write a whole Job as a folder or zip that imports again, a report to send, its Trials as CSV, JSON Lines or JUnit XML, or their Tasks as a Tasks file',
    )
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(
      new Option('--format <format>', "by default, the path's ending, or else a zip").choices(FORMATS),
    )
    .option(
      '--out <path>',
      'a new file or folder to write; without it, CSV, JSON Lines, JUnit and Tasks are printed',
    )
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'job export 3f9a',
        'job export 3f9a --out report.html',
        'job export 3f9a --out trials.csv',
        'job export latest --format junit --out junit.xml',
        'job export latest --verdict failed --out failures.tasks.jsonl',
      ),
    )
    .action(exportJob)
}
