import type { Command } from 'commander'
import { examples, hostedOption, JOB_ID_HELP, jsonOption } from '../../flags'
import type { HostedOptions } from '../../hosted/look-up'
import { type OutputOptions, printResult } from '../../output'

async function withdraw(job: string, audit: string, options: OutputOptions & HostedOptions): Promise<void> {
  const { lookUp } = await import('../../hosted/look-up')
  const { pushGrades } = await import('../../hosted/recorded-grades')
  const { findJobsSharingAudits, withdrawAudit } = await import('@/lib/store/audits/withdraw-audit')
  const { findJob } = await import('@/lib/store/jobs/job-row')
  const { formatWithdrawal } = await import('../../text/review')
  const { result } = await lookUp('Job', job, options, {
    async local(store, id) {
      const withdrawal = await withdrawAudit(store, id, audit)
      const others = await findJobsSharingAudits(store, await findJob(store, id))
      for (const jobId of [id, ...others.map(({ job }) => job.id)])
        await pushGrades(store, jobId, ({ audits }) =>
          audits.some((each) => each.name === audit && each.withdrawn_at),
        )
      return withdrawal
    },
    hosted: (project) => project.withdrawAudit(job, audit),
  })
  printResult(result, options, formatWithdrawal)
}

export function addReviewWithdrawCommand(review: Command): void {
  review
    .command('withdraw')
    .description("take an audit's ungraded Trials out of the queue, and keep the grades given")
    .argument('<job-id>', JOB_ID_HELP)
    .argument('<audit>', "the audit's name")
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('review withdraw 3f9a helpfulness'))
    .action(withdraw)
}
