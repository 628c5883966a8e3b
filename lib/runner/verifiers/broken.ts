import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { explainThrown } from '../load/explain'
import { withoutSecrets } from '../models/keys'

/** A Verifier that broke has no score: a 0 would blame the Agent. */
export function brokenResult(definition: VerifierDefinition, error: unknown): VerifierResult {
  return { ...unscoredResult(definition, 'failed'), error: withoutSecrets(explainThrown(error)) }
}
