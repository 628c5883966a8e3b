import { type Command, Option } from 'commander'
import { examples, hostedOption, JOB_ID_HELP, jsonOption, minCoverageOption, once } from '../flags'
import type { CompareOptions } from '../show-comparison'

async function compare(jobIds: string[], options: CompareOptions): Promise<void> {
  await (await import('../show-comparison')).showComparison(jobIds, options)
}

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description('judge the Agents of one or several Jobs against a baseline')
    .argument('<job-id...>', `each ${JOB_ID_HELP}`)
    .option('--baseline <name>', "AGENT, JOB or JOB/AGENT (default: the first Job's first Agent)")
    .option('--tag <tag>', 'compare only the Tasks with this tag', once)
    .option('--verifier <name>', 'score by this Verifier alone', once)
    .option('--match-by-name', 'compare Tasks of the same name even if they or their Verifiers changed')
    .option(
      '--fail-on-regression',
      'exit with 1 when a candidate does worse on these Tasks, cannot be judged, or fails a Task tagged must-pass',
    )
    .addOption(minCoverageOption('--fail-on-regression'))
    .addOption(new Option('--markdown', 'print a comment for a pull request').conflicts('json'))
    .addOption(
      new Option('--html <path>', 'also write a report to send, as one new file').conflicts('hosted'),
    )
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'compare 3f9a',
        'compare 3f9a 71c0 --baseline gpt-5 --tag refunds',
        'compare latest:main latest --fail-on-regression --markdown > comment.md',
      ),
    )
    .action(compare)
}
