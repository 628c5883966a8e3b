import type { Command } from 'commander'
import { readSettings } from '@/lib/system/settings'
import { examples, jsonOption } from '../flags'
import { type OutputOptions, printNote, printResult } from '../output'

async function move(options: OutputOptions): Promise<void> {
  const { countOf } = await import('@/lib/values/format')
  const { moveToPostgres } = await import('@/lib/store/move-to-postgres')
  const report = await moveToPostgres(readSettings())
  if (report.missing_blobs > 0)
    printNote(
      `warning: ${countOf(report.missing_blobs, 'artifact file is', 'artifact files are')} missing from both the old storage and the new.`,
    )
  printResult(
    report,
    options,
    ({ rows, blobs }) =>
      `Copied ${countOf(rows, 'row')} and ${countOf(blobs, 'artifact file')}. Start the server with the same settings.\n` +
      'The embedded database is left as it was.',
  )
}

export function addMoveToPostgresCommand(program: Command): void {
  program
    .command('move-to-postgres')
    .description(
      'copy the built-in database to the PostgreSQL at DATABASE_URL, and artifact files to TRIALBOOK_BLOBS',
    )
    .addOption(jsonOption())
    .addHelpText('after', examples('move-to-postgres'))
    .action(move)
}
