import { extname, resolve } from 'node:path'
import { type Command, Option } from 'commander'
import { TrialbookError } from '@/lib/domain/errors'
import { JOB_DOWNLOAD_FORMATS } from '@/lib/domain/export-formats'
import { examples, jsonOption } from '../flags'
import { type OutputOptions, printResult } from '../output'

const FORMATS = ['folder', ...JOB_DOWNLOAD_FORMATS] as const
type Format = (typeof FORMATS)[number]

interface ExportOptions extends OutputOptions {
  format?: Format
  out?: string
}

function formatOfPath(path: string): Format {
  const ending = extname(path).slice(1).toLowerCase()
  const format = JOB_DOWNLOAD_FORMATS.find((known) => known === ending)
  // A folder's name may hold a version, such as gpt-4.1.
  if (format || !/^[a-z]+$/.test(ending)) return format ?? 'folder'
  throw new TrialbookError(
    'usage',
    `.${ending} is no export format. End the path in .zip, .csv or .jsonl, or give --format.`,
  )
}

async function exportJob(jobId: string, { out, ...options }: ExportOptions): Promise<void> {
  const format = options.format ?? (out === undefined ? 'zip' : formatOfPath(out))
  const isPrinted = out === undefined && (format === 'csv' || format === 'jsonl')
  if (isPrinted && options.json) {
    throw new TrialbookError(
      'usage',
      `With --json, give --out: standard output cannot also hold the ${format}.`,
    )
  }
  const { withStore } = await import('../with-store')
  const { printStream, writeNew, writeNewFile } = await import('../write-export')
  const { findCurrentPlan } = await import('@/lib/store/jobs/job-row')
  const { exportJobFolder, openJobExport } = await import('@/lib/store/export/export-job')
  const { exportName } = await import('@/lib/store/export/export-name')
  await withStore(async (store) => {
    const job = await findCurrentPlan(store, jobId)
    if (isPrinted) return printStream(await openJobExport(store, job, { format }))
    const path = out ?? exportName(job.name, job.id) + (format === 'folder' ? '' : `.${format}`)
    if (format === 'folder') await writeNew(path, (staged) => exportJobFolder(store, job, staged))
    else await writeNewFile(path, () => openJobExport(store, job, { format }))
    printResult({ id: job.id, format, path: resolve(path) }, options, () => `Exported ${job.name} to ${path}`)
  })
}

export function addJobExportCommand(job: Command): void {
  job
    .command('export')
    .description(
      'write a whole Job as a folder or zip that imports again, or its Trials as CSV or JSON Lines',
    )
    .argument('<job-id>', 'an id, or any unique start of one')
    .addOption(
      new Option('--format <format>', "by default, the path's ending, or else a zip").choices(FORMATS),
    )
    .option('--out <path>', 'a new file or folder; without it, CSV and JSON Lines are printed')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('job export 3f9a', 'job export 3f9a --out trials.csv', 'job export 3f9a --format jsonl'),
    )
    .action(exportJob)
}
