import type { Step } from '@/lib/domain/recorder'

/** Marks a Job whose import lost Trials, so that it does not look complete, and keeps those Trials out of audits. */
export function allowForBroken(step: Step, brokenTrials: ReadonlySet<string | null>): Step {
  if (brokenTrials.size === 0) return step
  if (step.type === 'finish_job') return { ...step, ending: 'interrupted' }
  if (step.type !== 'plan_audit') return step
  return { ...step, trial_ids: step.trial_ids.filter((id) => !brokenTrials.has(id)) }
}
