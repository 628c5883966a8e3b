import { type Command, Option } from 'commander'
import { examples, JOB_ID_HELP, jsonOption, maxSpendOption } from '../../flags'
import type { ScanOptions } from '../../scan'
import { addTrialFilterFlags } from '../../trial-filter-flags'

export function addJobScanCommand(job: Command): void {
  const command = job
    .command('scan')
    .description("have a model label a Job's Trials by a question, or by the kinds of failure that it finds")
    .argument('<job-id>', JOB_ID_HELP)
    .option('--model <model>', 'such as openai/gpt-5-mini, or simulated/scanner to try it with no key')
    .option('--ask <question>', 'a question with the answer yes or no (default: find the kinds of failure)')
    .option('--label <name>', 'with --ask, the label for each Trial whose answer is yes')
    .addOption(maxSpendOption('none'))
    .option('--dry-run', 'only estimate the cost')
    .option('-y, --yes', 'do not ask before spending; only a terminal is asked')
    .addOption(
      new Option('--list', "show the Job's scans, each question as a Verifier too, and start none").conflicts(
        ['model', 'ask'],
      ),
    )
  addTrialFilterFlags(command, { labelFlag: '--labelled' })
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'job scan latest --model openai/gpt-5-mini --max-spend 2',
        'job scan latest --model openai/gpt-5-mini --ask "Did it claim success without checking?" --label unchecked',
      ),
    )
    .action(async (id: string, options: ScanOptions) => (await import('../../scan')).scan(id, options))
}
