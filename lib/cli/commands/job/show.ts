import type { Command } from 'commander'
import { examples, hostedOption, JOB_ID_HELP, jsonOption } from '../../flags'
import type { HostedOptions } from '../../hosted/look-up'
import { type OutputOptions, printResult } from '../../output'
import { pageLink } from '../../text/page-link'

interface ShowOptions extends OutputOptions, HostedOptions {
  follow?: boolean
}

async function showJob(typedId: string, options: ShowOptions): Promise<void> {
  const { lookUp } = await import('../../hosted/look-up')
  const { followHostedJob, followJob } = await import('../../progress/follow')
  const { getJobReport } = await import('@/lib/store/jobs/get-job')
  const { getAgreement } = await import('@/lib/store/agreement/get-agreement')
  const { adviseOnPartial } = await import('../../progress/next-steps')
  const { formatAgreement } = await import('../../text/agreement')
  const { formatJobSummary, formatJobTrials } = await import('../../text/job')
  const { result, site } = await lookUp('Job', typedId, options, {
    async local(store, id, sync) {
      if (options.follow) await followJob(store, sync, id)
      const report = await getJobReport(store, id)
      return { report, agreement: options.json ? [] : await getAgreement(store, id) }
    },
    async hosted(project) {
      const report = await (options.follow ? followHostedJob(project, typedId) : project.getJob(typedId))
      return { report, agreement: options.json ? [] : await project.getAgreement(report.id) }
    },
  })
  printResult(result.report, options, (job) =>
    [
      formatJobTrials(job),
      formatJobSummary(job, site),
      ...result.agreement.filter(({ graded }) => graded > 0).map(formatAgreement),
      ...(job.partial && !site ? adviseOnPartial(job) : []),
      pageLink(`/jobs/${job.id}`, site),
    ].join('\n\n'),
  )
}

export function addJobShowCommand(job: Command): void {
  job
    .command('show')
    .description("show a Job's Trials and each Agent's score")
    .argument('<job-id>', JOB_ID_HELP)
    .option('--follow', 'first print each Trial as it ends, until the Job does')
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('job show job_3f9a', 'job show latest --follow'))
    .action(showJob)
}
