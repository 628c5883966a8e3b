import type { Command } from 'commander'
import { examples, hostedOption, JOB_ID_HELP, jsonOption } from '../../flags'
import type { HostedOptions } from '../../hosted/look-up'
import { type OutputOptions, printResult } from '../../output'

async function showOpenReviews(
  jobId: string | undefined,
  options: OutputOptions & HostedOptions,
): Promise<void> {
  const { findOpenReviews } = await import('../../hosted/open-reviews')
  const { formatOpenReviews } = await import('../../text/review')
  const { result: items, site } = await findOpenReviews(jobId, options)
  printResult({ items }, options, () => formatOpenReviews(items, site))
}

export function addReviewListCommand(review: Command): void {
  review
    .command('list')
    .description('list the Trials that await review, with their criteria')
    .argument('[job-id]', `only those of this Job: ${JOB_ID_HELP}`)
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('review list', 'review list job_3f9a --json'))
    .action(showOpenReviews)
}
