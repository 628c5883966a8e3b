import type { Command } from 'commander'
import { examples, hostedOption, JOB_ID_HELP, jsonOption } from '../../flags'
import type { HostedOptions } from '../../hosted/look-up'
import { type OutputOptions, printResult } from '../../output'
import { addTrialFilterFlags, readTrialFilter, type TrialFilterFlags } from '../../trial-filter-flags'

async function showCauses(
  typedId: string,
  options: OutputOptions & HostedOptions & TrialFilterFlags,
): Promise<void> {
  const { lookUp } = await import('../../hosted/look-up')
  const { reportCauses } = await import('@/lib/store/causes/report-causes')
  const { formatCauses } = await import('../../text/causes')
  const filter = await readTrialFilter(options)
  const { result } = await lookUp('Job', typedId, options, {
    local: (store, id) => reportCauses(store, id, filter),
    hosted: (project) => project.getCauses(typedId, filter),
  })
  printResult(result, options, formatCauses)
}

export function addJobCausesCommand(job: Command): void {
  addTrialFilterFlags(job.command('causes'))
    .description("group a Job's failures by their cause, with no model")
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('job causes latest', 'job causes latest --tag refunds'))
    .action(showCauses)
}
