import { type Command, Option } from 'commander'
import { MAX_REVIEWERS } from '@/lib/domain/reviews/reviewer'
import type { TrialFilter } from '@/lib/domain/trial-filter'
import { VERDICTS } from '@/lib/domain/verdict'
import { examples, jsonOption, wholeNumber } from '../flags'
import { type OutputOptions, printResult } from '../output'

interface RequestOptions
  extends OutputOptions, Pick<TrialFilter, 'agent' | 'task' | 'tag' | 'verdict' | 'failing'> {
  rubric: string
  name?: string
  sample?: number
  reviewers: number
  seed?: string
  search?: string
}

async function requestReviews(job: string, options: RequestOptions): Promise<void> {
  const { agent, task, tag, verdict, failing, search: q, json, ...terms } = options
  const { withStore } = await import('../with-store')
  const { pageLink } = await import('../text/page-link')
  const { requestAudit } = await import('@/lib/store/audits/request-audit')
  const { describeAuditOutcome } = await import('@/lib/domain/reviews/audit-request')
  const filter = { agent, task, tag, verdict, failing, q }
  const outcome = await withStore((store) => requestAudit(store, { ...terms, job, filter }))
  printResult(outcome, { json }, () => [...describeAuditOutcome(outcome), pageLink('/reviews')].join('\n'))
}

export function addReviewRequestCommand(review: Command): void {
  review
    .command('request')
    .description("send a Job's Trials to people for an audit, which never changes their scores")
    .argument('<job-id>', 'an id, or any unique start of one')
    .requiredOption('--rubric <name>', "a saved rubric, or one of the Job's Verifiers that has criteria")
    .option('--sample <count>', 'a random sample of this size, counting Trials sent before', wholeNumber(1))
    .option('--reviewers <count>', 'how many people grade each Trial', wholeNumber(1, MAX_REVIEWERS), 1)
    .option('--name <name>', "the audit's name; by default, the rubric's")
    .option('--seed <text>', 'makes the draw repeatable')
    .option('--agent <name>', "only this Agent's Trials")
    .option('--task <name>', "only this Task's Trials")
    .option('--tag <tag>', 'only Trials of the Tasks with this tag')
    .addOption(new Option('--verdict <verdict>', 'only Trials with this verdict').choices(VERDICTS))
    .option('--failing <verifier>', 'only Trials that did not pass this Verifier')
    .option('--search <text>', 'only Trials with this text in a transcript or in feedback')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'review request 3f9a --rubric helpfulness --sample 30 --reviewers 3',
        'review request 3f9a --rubric helpfulness --verdict failed',
      ),
    )
    .action(requestReviews)
}
