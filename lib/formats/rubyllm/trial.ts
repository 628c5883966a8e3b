import { statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { type ExecutionResult, type FailureCode, failureCodeSchema } from '@/lib/domain/trial/execution'
import { NO_USAGE } from '@/lib/domain/spend/usage'
import { unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { rewardVerifier } from '../import/execution-steps'
import { providerFailureIn } from '../import/provider-failure'
import type { Trial } from './documents'
import { describeError, type Finding } from './evaluations'
import type { Transcript } from './evidence'
import { evaluatorUsageOf, taskUsageOf } from './usage'

type Ending = Pick<ExecutionResult, 'status' | 'error_code' | 'error_message'>

const FAILURE_BY_CLASS: readonly [RegExp, FailureCode][] = [
  [/^RubyLLM::(Unauthorized|Forbidden|PaymentRequired)/, 'authentication'],
  [/^RubyLLM::(ServerError|Error$)|^Faraday::ConnectionFailed/, 'provider_unavailable'],
  [/^RubyLLM::(BadRequest|ContextLengthExceeded)/, 'invalid_request'],
  [/^RubyLLM::(Configuration|ModelNotFound)/, 'configuration'],
  [/^Faraday::Timeout|^Net::\w+Timeout/, 'timeout'],
]

/** An error after the application has answered came from the evaluation's own assertions or teardown. */
function failureOf(name: string, hasAnswered: boolean): FailureCode {
  const known = FAILURE_BY_CLASS.find(([pattern]) => pattern.test(name))?.[1] ?? providerFailureIn(name)
  return known ?? (hasAnswered ? 'verifier_failed' : 'harness_failed')
}

function endingOf({ error, evidence, status }: Trial, results: readonly VerifierResult[]): Ending {
  if (error?.class === 'cancelled') return { status: 'cancelled', error_code: null, error_message: null }
  const ownCode = failureCodeSchema.safeParse(error?.class).data
  if (ownCode) return { status: 'failed', error_code: ownCode, error_message: error?.message || null }
  if (error) {
    const error_code = failureOf(error.class ?? '', evidence !== null)
    return { status: 'failed', error_code, error_message: describeError(error) }
  }
  const scored = statusAfterScoring(results)
  if (status !== 'error' || scored.status === 'failed') return scored
  return { status: 'failed', error_code: 'internal', error_message: 'The record names no cause.' }
}

/** Criteria are graded in shared requests, so the first result carries what they all used. */
function withEvaluatorUsage(trial: Trial, findings: readonly Finding[]): VerifierResult[] {
  const usage = evaluatorUsageOf(trial)
  const results = findings.map(({ result }) => result)
  if (results.length > 0) {
    const payer = Math.max(
      0,
      results.findIndex(({ kind }) => kind === 'agent'),
    )
    return results.map((result, index) => (index === payer ? { ...result, usage } : result))
  }
  if (usage === NO_USAGE) return []
  const evaluators = unscoredResult(rewardVerifier('evaluators', ''), 'abstained')
  return [{ ...evaluators, kind: 'agent', minimum: null, status: 'succeeded', usage }]
}

export function resultOf(trial: Trial, findings: readonly Finding[], { facts }: Transcript): ExecutionResult {
  const verifier_results = withEvaluatorUsage(trial, findings)
  return {
    ...UNREPORTED_RESULT,
    ...facts,
    ...endingOf(trial, verifier_results),
    usage: taskUsageOf(trial),
    verifier_results,
  }
}
