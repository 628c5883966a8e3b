import { existsSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { type Command, Option } from 'commander'
import { TRIAL_EXPORT_FORMATS, type TrialExportFormat } from '@/lib/viewing/export-formats'
import { examples, jsonOption, wholeNumber } from '../../flags'
import { type OutputOptions, printNote, printResult } from '../../output'

interface ExportOptions extends OutputOptions {
  format: TrialExportFormat
  execution?: number
  out?: string
}

async function writeTrial(
  trialId: string,
  { format, execution, out, ...options }: ExportOptions,
): Promise<void> {
  const { countOf } = await import('@/lib/values/format')
  const { withStore } = await import('../../with-store')
  const { printStream, writeNewFile } = await import('../../write-export')
  const { exportTrial } = await import('@/lib/store/export/export-trial')
  const { openArtifact } = await import('@/lib/store/trials/open-artifact')
  await withStore(async (store) => {
    const { key, json, images } = await exportTrial(store, trialId, { format, executionId: execution })
    if (out === undefined) {
      if (images.length > 0)
        printNote(`It refers to ${countOf(images.length, 'image')}. Add --out FILE to save images too.`)
      return printStream(Readable.from(json))
    }
    for (const image of images) {
      const [path, bytes] = [join(dirname(out), image), await buffer(await openArtifact(store, key, image))]
      const isThere = existsSync(path) && readFileSync(path).equals(bytes)
      if (!isThere) await writeNewFile(path, async () => Readable.from(bytes))
    }
    await writeNewFile(out, async () => Readable.from(json))
    printResult(
      { id: key.trial_id, format, path: resolve(out) },
      options,
      ({ id }) => `Exported ${id} to ${out}`,
    )
  })
}

export function addTrialExportCommand(trial: Command): void {
  trial
    .command('export')
    .description('print a Trial as an ATIF trajectory, or as a portable record of its result')
    .argument('<trial-id>', 'an id, or any unique start of one')
    .addOption(new Option('--format <format>', 'what to write').choices(TRIAL_EXPORT_FORMATS).default('atif'))
    .option('--execution <n>', 'counted from 0; by default, the last', wholeNumber(0))
    .option('--out <file>', 'write a new file instead, with any images beside it')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('trial export 8c21 --out trajectory.json', 'trial export 8c21 --format record'),
    )
    .action(writeTrial)
}
