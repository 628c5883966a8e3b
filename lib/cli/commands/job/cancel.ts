import type { Command } from 'commander'
import { examples, JOB_ID_HELP, jsonOption } from '../../flags'
import type { OutputOptions } from '../../output'

export function addJobCancelCommand(job: Command): void {
  job
    .command('cancel')
    .description('cancel a running or interrupted Job, and keep the Trials that it finished')
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(jsonOption())
    .addHelpText('after', examples('job cancel 3f9a'))
    .action(async (id: string, options: OutputOptions) =>
      (await import('../../job-operations')).cancel(id, options),
    )
}
