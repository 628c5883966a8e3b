import { type Command, Option } from 'commander'
import { MAX_REVIEWERS } from '@/lib/domain/reviews/reviewer'
import type { WhichIsBetterOptions } from '../../ask-which-is-better'
import { examples, JOB_ID_HELP, jsonOption, maxSpendOption, once, wholeNumber } from '../../flags'

async function compare(jobIds: string[], options: WhichIsBetterOptions): Promise<void> {
  await (await import('../../ask-which-is-better')).askWhichIsBetter(jobIds, options)
}

export function addReviewCompareCommand(review: Command): void {
  review
    .command('compare')
    .description('ask people, or a judge, which of two Agents did better on each Task that they share')
    .argument('<job-id...>', `one or two, each ${JOB_ID_HELP}`)
    .option('--baseline <name>', "AGENT, JOB or JOB/AGENT (default: the first Job's first Agent)")
    .option('--candidate <name>', 'AGENT or JOB, where there are several')
    .option('--question <text>', 'what to ask (default: which answer is better)')
    .option(
      '--sample <count>',
      'a random sample of this many Tasks, which includes any smaller one',
      wholeNumber(1),
    )
    .option('--tag <tag>', 'only the Tasks with this tag', once)
    .option('--match-by-name', 'pair Tasks of the same name even if they or their Verifiers changed')
    .addOption(
      new Option('--reviewers <count>', 'how many people see each pair (default: 1)')
        .argParser(wholeNumber(1, MAX_REVIEWERS))
        .conflicts('model'),
    )
    .option('--model <model>', 'ask this judge, in both orders, in place of people')
    .addOption(maxSpendOption('none'))
    .option('--dry-run', 'only say what would be sent, or what the judge would cost')
    .option('-y, --yes', 'do not ask before spending; only a terminal is asked')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'review compare 3f9a 71c0 --sample 30',
        'review compare 3f9a --baseline terse --candidate friendly --model openai/gpt-5-mini',
      ),
    )
    .action(compare)
}
