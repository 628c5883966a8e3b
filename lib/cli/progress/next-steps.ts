import type { JobReport } from '@/lib/results/report'

/** A Trial that its original never finished is no shortfall of a rescore. */
export function leftTrialsUndone({ trials, rescore }: JobReport): boolean {
  return rescore ? rescore.not_reached > 0 : trials.some(({ status }) => status === 'cancelled')
}

/** The commands that would complete a Job which has just ended. */
export function adviseNextSteps(report: JobReport): string[] {
  const { id, trials, rescore } = report
  const wasCancelled = leftTrialsUndone(report)
  const errors = trials.filter(({ outcome }) => outcome === 'infrastructure_error')
  const unscored = errors.filter(({ error_code }) => error_code === 'verifier_failed').length
  const advice = [
    !rescore &&
      (wasCancelled || errors.length > unscored) &&
      `To run the Trials that are missing: trialbook job resume ${id}`,
    rescore &&
      wasCancelled &&
      `A rescore is not resumed. To start again: trialbook job rescore ${rescore.job_id} FILE`,
    unscored > 0 && `To run the Verifiers that broke, without the Agents: trialbook job rescore ${id} FILE`,
  ]
  return advice.filter((line) => typeof line === 'string')
}
