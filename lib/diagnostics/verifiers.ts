import { isScoring, verdictOfResult } from '@/lib/domain/scoring/assessment'
import { findSignOfTestsNotRun } from '@/lib/domain/scoring/tests-not-run'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { formatScore, markSimulated, type ScoreRange } from '@/lib/values/format'
import { type Finding, finding, type FindingState, saidElsewhere } from './finding'

function describeResult(result: VerifierResult, range?: ScoreRange): [FindingState, string] {
  const score = formatScore(result.score, range)
  if (!isScoring(result))
    return [
      'note',
      `${result.status === 'failed' ? 'broke, but ' : ''}has weight 0, so it is not in the score`,
    ]
  if (result.refused) return ['problem', 'refused to grade, so it says nothing of the work']
  if (result.left_out && result.score !== null)
    return ['problem', `gave ${score}, but saw only part of the evidence`]
  if (findSignOfTestsNotRun(result)) return ['problem', 'seems not to have run its tests']
  switch (verdictOfResult(result)) {
    case 'error':
      return ['problem', 'broke, so it says nothing of the work']
    case 'failed':
      return ['failed', `gave ${score}, which is a fail`]
    case 'passed':
      return ['ok', `gave ${score}, which is a pass`]
    case 'measured':
      return ['note', result.score === null ? 'had nothing to check' : `gave ${score}, and has no pass mark`]
    case 'unassessed':
      return result.status === 'abstained'
        ? ['problem', 'gave no score']
        : ['note', 'is waiting for a person to grade it']
  }
}

export function checkVerifiers(
  results: readonly VerifierResult[],
  isImport: boolean,
  range?: ScoreRange,
): Finding[] {
  if (results.length === 0) {
    return [
      isImport
        ? finding('unrecorded', 'Verifier results: not recorded.')
        : finding('note', 'No Verifier ran.'),
    ]
  }
  return results.map((result, position) => {
    const [state, clause] = describeResult(result, range)
    const name = markSimulated(`"${result.verifier_name}"`, result.simulated)
    const link = { label: 'See why', to: { kind: 'verifier', position } } as const
    return saidElsewhere(finding(state, `${name} ${clause}.`, link))
  })
}
