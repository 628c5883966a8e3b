import { deriveId } from '@/lib/values/hash'
import type { VerifierResult } from '../scoring/verifier-result'
import type { Annotation } from './annotation'

/** The labels that a Trial's Verifiers gave. Their ids are the same in a rescore, so a person's check follows them. */
export function labelsOfResults(trial_id: string, results: readonly VerifierResult[]): Annotation[] {
  return results.flatMap(({ verifier_name: verifier, kind, simulated, labels = [], completed_at }) =>
    labels.map((text): Annotation => ({
      id: deriveId('ann', { verifier, text }),
      trial_id,
      kind: 'label',
      text,
      author: { kind: kind === 'agent' ? 'model' : 'rule', name: verifier, ...(simulated && { simulated }) },
      verifier,
      created_at: completed_at,
      changes: [],
    })),
  )
}
