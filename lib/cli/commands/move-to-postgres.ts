import type { Command } from 'commander'
import { readSettings } from '@/lib/system/settings'
import { examples, jsonOption } from '../flags'
import { type OutputOptions, printNote, printResult } from '../output'

async function move(options: OutputOptions): Promise<void> {
  const { countOf } = await import('@/lib/values/format')
  const { moveToPostgres } = await import('@/lib/store/move-to-postgres')
  const report = await moveToPostgres(readSettings())
  if (report.missing_blobs > 0)
    printNote(`warning: ${countOf(report.missing_blobs, 'blob is', 'blobs are')} in neither blob store.`)
  printResult(
    report,
    options,
    ({ rows, blobs }) =>
      `Copied ${countOf(rows, 'row')} and ${countOf(blobs, 'blob')}. Start the server with the same settings.\n` +
      'The embedded database is left as it was.',
  )
}

export function addMoveToPostgresCommand(program: Command): void {
  program
    .command('move-to-postgres')
    .description("copy the home's embedded database to DATABASE_URL, and its blobs to TRIALBOOK_BLOBS")
    .addOption(jsonOption())
    .addHelpText('after', examples('move-to-postgres'))
    .action(move)
}
