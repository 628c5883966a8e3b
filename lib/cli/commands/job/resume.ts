import type { Command } from 'commander'
import { examples, JOB_ID_HELP, jsonOption, maxSpendOption } from '../../flags'
import type { ResumeOptions } from '../../job-operations'

export function addJobResumeCommand(job: Command): void {
  job
    .command('resume')
    .description("run a Job's missing Trials, with the code and Tasks that it had")
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(maxSpendOption("the Job's last cap"))
    .option(
      '--same-agents',
      "go on though a variable or an unpinned file that an Agent's code names has changed",
    )
    .addOption(jsonOption())
    .addHelpText('after', examples('job resume 3f9a', 'job resume latest --max-spend 20'))
    .action(async (id: string, options: ResumeOptions) =>
      (await import('../../job-operations')).resume(id, options),
    )
}
