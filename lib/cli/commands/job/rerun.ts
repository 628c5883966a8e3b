import type { Command } from 'commander'
import { evalsOption, examples, JOB_ID_HELP, jsonOption, maxSpendOption } from '../../flags'
import type { RerunOptions } from '../../job-operations'

export function addJobRerunCommand(job: Command): void {
  job
    .command('rerun')
    .description('run a Job again as a new Job, with the code and Tasks that it had')
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(maxSpendOption("the Job's last cap"))
    .addOption(evalsOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('job rerun 3f9a', 'job rerun latest --max-spend 20'))
    .action(async (id: string, options: RerunOptions) =>
      (await import('../../job-operations')).rerun(id, options),
    )
}
