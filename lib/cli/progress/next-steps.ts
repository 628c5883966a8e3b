import { countWhere } from '@/lib/domain/iterables'
import type { LazyJobReport, TrialReport } from '@/lib/results/report'

/** A Trial that its original never finished is no shortfall of a rescore. */
export function leftTrialsUndone({ trials, rescore }: LazyJobReport): boolean {
  return rescore ? rescore.not_reached > 0 : countWhere(trials, ({ status }) => status === 'cancelled') > 0
}

function isError({ outcome }: TrialReport): boolean {
  return outcome === 'infrastructure_error'
}

/** The commands that would complete a Job which has just ended. */
export function adviseNextSteps(report: LazyJobReport): string[] {
  const { id, trials, rescore } = report
  const wasCancelled = leftTrialsUndone(report)
  const errors = countWhere(trials, isError)
  const unscored = countWhere(trials, (trial) => isError(trial) && trial.error_code === 'verifier_failed')
  const advice = [
    !rescore &&
      (wasCancelled || errors > unscored) &&
      `To run the Trials that are missing: trialbook job resume ${id}`,
    rescore &&
      wasCancelled &&
      `A rescore is not resumed. To start again: trialbook job rescore ${rescore.job_id} FILE`,
    unscored > 0 && `To run the Verifiers that broke, without the Agents: trialbook job rescore ${id} FILE`,
  ]
  return advice.filter((line) => typeof line === 'string')
}
