import type { Command } from 'commander'
import { examples, JOB_ID_HELP, jsonOption } from '../flags'
import { type OutputOptions, printResult } from '../output'
import { pageLink } from '../text/page-link'

async function showJob(typedId: string, options: OutputOptions & { follow?: boolean }): Promise<void> {
  const { withStore } = await import('../with-store')
  const { getJobReport } = await import('@/lib/store/jobs/get-job')
  const { findJob } = await import('@/lib/store/jobs/job-row')
  const { getAgreement } = await import('@/lib/store/agreement/get-agreement')
  const { formatAgreement } = await import('../text/agreement')
  const { formatJobSummary, formatJobTrials } = await import('../text/job')
  const { report, agreement } = await withStore(async (store, sync) => {
    const { id: jobId } = await findJob(store, typedId)
    if (options.follow) await (await import('../progress/follow')).followJob(store, sync, jobId)
    return {
      report: await getJobReport(store, jobId),
      agreement: options.json ? [] : await getAgreement(store, jobId),
    }
  })
  printResult(report, options, (job) =>
    [
      formatJobTrials(job),
      formatJobSummary(job),
      ...agreement.filter(({ graded }) => graded > 0).map(formatAgreement),
      pageLink(`/jobs/${job.id}`),
    ].join('\n\n'),
  )
}

export function addJobShowCommand(job: Command): void {
  job
    .command('show')
    .description("show a Job's Trials and each Agent's score")
    .argument('<job-id>', JOB_ID_HELP)
    .option('--follow', 'first print each Trial as it ends, until the Job does')
    .addOption(jsonOption())
    .addHelpText('after', examples('job show job_3f9a', 'job show latest --follow'))
    .action(showJob)
}
