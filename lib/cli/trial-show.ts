import type { Command } from 'commander'
import { jsonOption } from './flags'
import { type OutputOptions, printResult } from './output'

async function showTrial(trialId: string, options: OutputOptions): Promise<void> {
  const { withStore } = await import('./with-store')
  const { getTrialReport } = await import('@/lib/store/trials/trial-report')
  const { formatTrial } = await import('./trial-text')
  printResult(await withStore((store) => getTrialReport(store, trialId)), options, formatTrial)
}

export function addTrialShowCommand(trial: Command): void {
  trial
    .command('show')
    .description("show a Trial's result, its Verifiers' feedback, and the paths of its artifacts and logs")
    .argument('<trial-id>', 'an id, or any unique start of one')
    .addOption(jsonOption())
    .action(showTrial)
}
