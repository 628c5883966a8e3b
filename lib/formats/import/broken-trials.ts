import type { Step } from '@/lib/domain/recorder'

/** A Job that has lost Trials on its way in must not look whole, nor send them to an audit. */
export function allowForBroken(step: Step, brokenTrials: ReadonlySet<string | null>): Step {
  if (brokenTrials.size === 0) return step
  if (step.type === 'finish_job') return { ...step, ending: 'interrupted' }
  if (step.type !== 'plan_audit') return step
  return { ...step, trial_ids: step.trial_ids.filter((id) => !brokenTrials.has(id)) }
}
