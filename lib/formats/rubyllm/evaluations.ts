import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { scoredResult, unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { toText } from '@/lib/values/json'
import type { Definition, Evaluation, Trial } from './documents'

export interface Finding {
  verifier: VerifierDefinition
  result: VerifierResult
}

const UNWEIGHTED = { content_hash: null, weight: 1, minimum: null, instructions: '', criteria: [] }
const ASSERTIONS: VerifierDefinition = { ...UNWEIGHTED, name: 'assertions', kind: 'assertion' }

const STATUS_BY_VERDICT = {
  error: 'failed',
  unassessed: 'abstained',
  failed: 'succeeded',
  measured: 'succeeded',
  passed: 'succeeded',
} as const

export function describeError(error: Trial['error']): string | null {
  return [error?.class, error?.message].filter(Boolean).join(': ') || null
}

/** A score on levels runs from 0 to the last level's index, and ours from 0 to 1. */
function topOf({ value }: Evaluation): number {
  return Math.max(1, (typeof value === 'object' ? (value?.levels?.length ?? 0) : 0) - 1)
}

function measure(evaluation: Evaluation): Pick<VerifierResult, 'score' | 'scores' | 'evidence'> {
  const { value } = evaluation
  if (value === null || typeof value === 'boolean') {
    return { score: value === null ? null : Number(value), scores: {}, evidence: [] }
  }
  const { probability, score, levels, choice, probabilities } = value
  if (choice !== undefined)
    return { score: null, scores: probabilities, evidence: [`Chose ${toText(choice)}.`] }
  if (probability !== null)
    return { score: probability, scores: {}, evidence: ['The score is the probability of "yes".'] }
  const top = topOf(evaluation)
  const evidence =
    top > 1
      ? [`Level ${score} on a scale of 0 to ${top}: ${levels?.map((level) => toText(level)).join(', ')}.`]
      : []
  return { score: score === null ? null : score / top, scores: {}, evidence }
}

function evaluationFinding(evaluation: Evaluation, definition: Definition | undefined): Finding {
  const { name, status, reason, minimum, weight, assertion_count, error } = evaluation
  const model = definition?.evaluator?.model ?? evaluation.model
  const verifier: VerifierDefinition = {
    ...UNWEIGHTED,
    name,
    kind: definition || model ? 'agent' : assertion_count ? 'assertion' : 'deterministic',
    weight,
    minimum: minimum === null ? null : minimum / topOf(evaluation),
    instructions: definition?.instructions ?? '',
    ...(model && { model }),
  }
  const isMeasured = STATUS_BY_VERDICT[status] === 'succeeded'
  const measured = measure(evaluation)
  const result: VerifierResult = {
    ...unscoredResult(verifier, 'abstained'),
    ...(isMeasured ? measured : { minimum: null }),
    status: STATUS_BY_VERDICT[status],
    passed: status === 'passed' || status === 'failed' ? status === 'passed' : null,
    feedback: reason ?? (isMeasured && measured.score === null ? measured.evidence.join(' ') : ''),
    error: describeError(error),
    assertion_count,
  }
  return { verifier, result }
}

/** In a record of our own, the assertions are already among the evaluations. */
function assertionFindings({ assertion_count, assertion_failure, evaluations, error }: Trial): Finding[] {
  const isListed = evaluations.some(
    (each) =>
      each.assertion_count ||
      (each.status === 'failed' && each.reason !== null && each.reason === assertion_failure),
  )
  // After an error, assertions that did not fail may never have finished.
  if (isListed || (assertion_failure === null && (!assertion_count || error))) return []
  const result: VerifierResult = {
    ...scoredResult(ASSERTIONS, assertion_failure === null),
    assertion_count,
    ...(assertion_failure !== null && { feedback: assertion_failure, assertion_failed: true }),
  }
  const name = evaluations.some((each) => each.name === ASSERTIONS.name) ? 'Ruby assertions' : ASSERTIONS.name
  return [{ verifier: { ...ASSERTIONS, name }, result: { ...result, verifier_name: name } }]
}

export function findingsOf(trial: Trial, definitions: readonly Definition[]): Finding[] {
  const definitionOf = ({ name }: Evaluation): Definition | undefined =>
    definitions.find((each) => each.name === name)
  return [
    ...trial.evaluations.map((each) => evaluationFinding(each, definitionOf(each))),
    ...assertionFindings(trial),
  ]
}
