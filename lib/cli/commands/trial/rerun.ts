import type { Command } from 'commander'
import { evalsOption, examples, jsonOption } from '../../flags'
import type { RerunOptions } from '../../job-operations'

export function addTrialRerunCommand(trial: Command): void {
  trial
    .command('rerun')
    .description('run a Trial again from its pinned inputs, as a new Job of one Trial')
    .argument('<trial-id>', 'an id, or any unique start of one')
    .addOption(evalsOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('trial rerun 8c21'))
    .action(async (id: string, options: RerunOptions) =>
      (await import('../../job-operations')).rerunTrial(id, options),
    )
}
