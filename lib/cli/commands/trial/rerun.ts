import type { Command } from 'commander'
import { evalsOption, examples, jsonOption } from '../../flags'
import type { RerunOptions } from '../../job-operations'

export function addTrialRerunCommand(trial: Command): void {
  trial
    .command('rerun')
    .description('run one Trial again as a new Job, with the code and Task that it had')
    .argument('<trial-id>', 'an id, or any unique start of one')
    .addOption(evalsOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('trial rerun 8c21'))
    .action(async (id: string, options: RerunOptions) =>
      (await import('../../job-operations')).rerunTrial(id, options),
    )
}
