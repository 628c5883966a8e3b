import { pinTask, pinVerifiers } from '@/lib/domain/job/pins'
import type { TaskPin } from '@/lib/domain/job/plan'
import { assessTrial, statusAfterScoring } from '@/lib/domain/scoring/assessment'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { explainExecution } from '@/lib/domain/trial/reason'
import type { ComparedTrial } from '../schemas/comparison'

/** The Trial as if its Task had only the Verifiers of these results. What never reached the Verifiers stays as it ended. */
export function underVerifiers(trial: ComparedTrial, results: VerifierResult[]): ComparedTrial {
  if (trial.outcome === 'agent_failure' || trial.outcome === 'cancelled') return trial
  if (results.length === 0)
    return trial.outcome === 'scored' ? { ...trial, score: null, verdict: null, outcome: 'unscored' } : trial
  const ended = { ...statusAfterScoring(results), stop_reason: trial.stop_reason, verifier_results: results }
  const { status, error_code } = ended
  // No review will come for a Trial on which another Verifier broke.
  if (status === 'awaiting_review' && trial.status === 'failed') return trial
  return { ...trial, status, error_code, ...assessTrial(status, ended), reason: explainExecution(ended) }
}

/** The pin that a Task would have without some of its Verifiers. A source that pins them by its own rule keeps its pin. */
export function pinWithout(
  pin: TaskPin,
  hashes: readonly (string | null)[],
  without: readonly string[],
): TaskPin {
  const kept = hashes.filter((hash) => hash === null || !without.includes(hash))
  if (kept.length === hashes.length || pinVerifiers(hashes) !== pin.verifiers) return pin
  return pinTask({ ...pin, verifiers: pinVerifiers(kept) })
}
