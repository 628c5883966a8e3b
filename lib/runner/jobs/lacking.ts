import type { TrialState } from '@/lib/domain/trial/trial'
import { isDisqualified } from '../service-versions'

/** It ended without a result, through no fault of its Agent. Playing any other again would be a second chance. */
export function lacksResult({ status, outcome }: TrialState): boolean {
  return status === 'cancelled' || (status === 'failed' && outcome === 'infrastructure_error')
}

export function lacksOnlyScore(trial: TrialState, withEvidence: ReadonlySet<string>): boolean {
  return lacksResult(trial) && withEvidence.has(trial.id) && !isDisqualified(trial)
}
