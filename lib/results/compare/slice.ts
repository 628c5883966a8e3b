import { outcomeUnder, verdictOfResult } from '@/lib/domain/scoring/assessment'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import type { ComparedTrial } from '../schemas/comparison'

type SliceResult = Pick<VerifierResult, 'status' | 'score' | 'passed'>

/** The Trial as if its Task had this one Verifier. What never reached the Verifiers stays as it ended. */
export function underOneVerifier(trial: ComparedTrial, result: SliceResult | undefined): ComparedTrial {
  if (trial.outcome === 'agent_failure') return trial
  if (!result)
    return trial.outcome === 'scored' ? { ...trial, score: null, verdict: null, outcome: 'unscored' } : trial
  return {
    ...trial,
    score: result.score,
    verdict: verdictOfResult(result),
    outcome: outcomeUnder(trial.outcome, result),
  }
}
