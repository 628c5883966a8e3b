import type { Command } from 'commander'
import { examples, JOB_ID_HELP, jsonOption } from '../../flags'
import { type OutputOptions, printResult } from '../../output'

async function showCauses(typedId: string, options: OutputOptions): Promise<void> {
  const { withStore } = await import('../../with-store')
  const { getCauses } = await import('@/lib/store/causes/get-causes')
  const { getHabits } = await import('@/lib/store/causes/get-habits')
  const { summarizeJob } = await import('@/lib/store/jobs/get-job')
  const { findJob } = await import('@/lib/store/jobs/job-row')
  const { formatCauses } = await import('../../text/causes')
  await withStore(async (store) => {
    const {
      id,
      partial,
      totals: { agents },
    } = await summarizeJob(store, await findJob(store, typedId))
    const found = { ...(await getCauses(store, id)), partial, habits: await getHabits(store, id) }
    const note = partial ? 'This Job is partial: not every planned Trial was played.\n\n' : ''
    printResult(found, options, () => note + formatCauses(found, agents))
  })
}

export function addJobCausesCommand(job: Command): void {
  job
    .command('causes')
    .description("group a Job's failures by their cause, with no model")
    .argument('<job-id>', JOB_ID_HELP)
    .addOption(jsonOption())
    .addHelpText('after', examples('job causes latest'))
    .action(showCauses)
}
