import type { Command } from 'commander'
import { examples, JOB_ID_HELP, jsonOption } from '../../flags'
import { type OutputOptions, printNote, printResult } from '../../output'

async function record(jobId: string, options: OutputOptions & { to?: string }): Promise<void> {
  const { formatPublishedJob } = await import('../../text/published-job')
  const { Studio } = await import('@/lib/client/studio')
  const studio = new Studio()
  const { withStore } = await import('../../with-store')
  const { publishStoredJob } = await import('@/lib/sdk/publish-stored-job')
  const published = await withStore((store) => publishStoredJob(store, studio, jobId, options.to))
  for (const warning of published.warnings) printNote(`warning: ${warning}`)
  printResult(published, options, formatPublishedJob)
}

export function addJobRecordCommand(job: Command): void {
  job
    .command('record')
    .description('publish a Job to the hosted project at TRIALBOOK_URL, or send what it still lacks')
    .argument('<job-id>', JOB_ID_HELP)
    .option('--to <hosted-job-id>', 'fill this hosted Job, matching Trials by Task, Agent name and attempt')
    .addOption(jsonOption())
    .addHelpText('after', examples('job record latest', 'job record 3f9a --to 81c0'))
    .action(record)
}
