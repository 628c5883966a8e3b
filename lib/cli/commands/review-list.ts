import type { Command } from 'commander'
import { examples, JOB_ID_HELP, jsonOption } from '../flags'
import { type OutputOptions, printResult } from '../output'

async function showOpenReviews(jobId: string | undefined, options: OutputOptions): Promise<void> {
  const { withStore } = await import('../with-store')
  const { listOpenReviews } = await import('@/lib/store/reviews/list-open-reviews')
  const { formatOpenReviews } = await import('../text/review')
  const items = await withStore((store) => listOpenReviews(store, jobId))
  printResult({ items }, options, formatOpenReviews)
}

export function addReviewListCommand(review: Command): void {
  review
    .command('list')
    .description('list the Trials that await review, with their criteria')
    .argument('[job-id]', `only those of this Job: ${JOB_ID_HELP}`)
    .addOption(jsonOption())
    .addHelpText('after', examples('review list', 'review list job_3f9a --json'))
    .action(showOpenReviews)
}
