import type { Command } from 'commander'
import type { HostedStore } from '../../hosted/hosted-store'
import type { Store } from '@/lib/store/store'
import { examples, hostedOption, jsonOption } from '../../flags'
import type { Found, HostedOptions } from '../../hosted/look-up'
import { type OutputOptions, printResult } from '../../output'
import { pageLink } from '../../text/page-link'

interface ShowOptions extends OutputOptions, HostedOptions {
  follow?: boolean
  trajectory?: boolean
}

async function readTrial<Result>(
  typedId: string,
  options: ShowOptions,
  local: (store: Store, id: string) => Promise<Result>,
  hosted: (project: HostedStore) => Promise<Result>,
): Promise<Found<Result>> {
  const { lookUp } = await import('../../hosted/look-up')
  const { followHostedTrial, followTrial } = await import('../../progress/follow')
  return lookUp('Trial', typedId, options, {
    async local(store, id, sync) {
      if (options.follow) await followTrial(store, sync, id)
      return local(store, id)
    },
    async hosted(project) {
      if (options.follow) await followHostedTrial(project, typedId)
      return hosted(project)
    },
  })
}

async function showTrajectory(trialId: string, options: ShowOptions): Promise<void> {
  const { getTrialTrajectory } = await import('@/lib/store/trials/trial-report')
  const { formatTrajectory } = await import('../../text/trajectory')
  const { result } = await readTrial(trialId, options, getTrialTrajectory, (project) =>
    project.getTrajectory(trialId),
  )
  printResult(result, options, formatTrajectory)
}

async function showTrial(trialId: string, options: ShowOptions): Promise<void> {
  if (options.trajectory) return showTrajectory(trialId, options)
  const { getTrialReport } = await import('@/lib/store/trials/trial-report')
  const { formatTrial } = await import('../../text/trial')
  const { defaultReviewer } = await import('@/lib/system/default-reviewer')
  const { result, site } = await readTrial(
    trialId,
    options,
    (store, id) => getTrialReport(store, id, defaultReviewer()),
    (project) => project.getTrial(trialId, defaultReviewer()),
  )
  printResult(
    result,
    options,
    (trial) => `${formatTrial(trial)}

For what the Agent saw and did, add --trajectory.
${pageLink(`/trials/${trial.id}`, site)}`,
  )
}

export function addTrialShowCommand(trial: Command): void {
  trial
    .command('show')
    .description("show a Trial's result, its Verifiers' feedback, and the paths of its artifacts and logs")
    .argument('<trial-id>', 'an id, or any unique start of one')
    .option('--follow', 'first print each step as it happens, until the Trial ends')
    .option('--trajectory', 'print what the Agent saw and did instead, as one ordered list of events')
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('trial show trl_8c21', 'trial show 8c21 --follow', 'trial show 8c21 --trajectory'),
    )
    .action(showTrial)
}
