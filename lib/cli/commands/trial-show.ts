import type { Command } from 'commander'
import { examples, jsonOption } from '../flags'
import { type OutputOptions, printResult } from '../output'
import { pageLink } from '../text/page-link'

interface ShowOptions extends OutputOptions {
  follow?: boolean
  trajectory?: boolean
}

async function showTrajectory(trialId: string, options: ShowOptions): Promise<void> {
  const { withStore } = await import('../with-store')
  const { getTrialTrajectory } = await import('@/lib/store/trials/trial-trajectory')
  const { formatTrajectory } = await import('../text/trajectory')
  const trajectory = await withStore(async (store, sync) => {
    if (options.follow) await (await import('../progress/follow')).followTrial(store, sync, trialId)
    return getTrialTrajectory(store, trialId)
  })
  printResult(trajectory, options, formatTrajectory)
}

async function showTrial(trialId: string, options: ShowOptions): Promise<void> {
  if (options.trajectory) return showTrajectory(trialId, options)
  const { withStore } = await import('../with-store')
  const { getTrialReport } = await import('@/lib/store/trials/trial-report')
  const { formatTrial } = await import('../text/trial')
  const { defaultReviewer } = await import('../default-reviewer')
  const report = await withStore(async (store, sync) => {
    if (options.follow) await (await import('../progress/follow')).followTrial(store, sync, trialId)
    return getTrialReport(store, trialId, defaultReviewer())
  })
  printResult(report, options, (trial) => `${formatTrial(trial)}\n\n${pageLink(`/trials/${trial.id}`)}`)
}

export function addTrialShowCommand(trial: Command): void {
  trial
    .command('show')
    .description("show a Trial's result, its Verifiers' feedback, and the paths of its artifacts and logs")
    .argument('<trial-id>', 'an id, or any unique start of one')
    .option('--follow', 'first print its episode as it happens, until the Trial ends')
    .option('--trajectory', 'print what the Agent saw and did instead, as one ordered list of events')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('trial show trl_8c21', 'trial show 8c21 --follow', 'trial show 8c21 --trajectory'),
    )
    .action(showTrial)
}
