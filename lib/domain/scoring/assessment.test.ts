import { describe, expect, it } from 'vitest'
import { CHECK, PERSON } from '@/test/compose/job'
import { assessTrial, statusAfterScoring, trialValue } from './assessment'
import { scoredResult, unscoredResult, type VerifierResult } from './verifier-result'

const MEASURE = { ...CHECK, minimum: null }
const passed = scoredResult(CHECK, 1)
const failed = scoredResult(CHECK, 0.5)
const measured = scoredResult(MEASURE, 0.5)
const abstained = unscoredResult(CHECK, 'abstained')
const broken = unscoredResult(CHECK, 'failed')
const pending = unscoredResult(PERSON, 'awaiting_review')

function assess(verifier_results: VerifierResult[]) {
  const ended = statusAfterScoring(verifier_results)
  return assessTrial(ended.status, { ...ended, verifier_results })
}

describe('assessTrial', () => {
  it.each([
    ['a pass', [passed], 1, 'passed', 'scored'],
    ['a score under its minimum', [passed, failed], 0.75, 'failed', 'scored'],
    ['a false check with no minimum', [scoredResult(MEASURE, false)], 0, 'failed', 'scored'],
    ['a score with no minimum', [passed, measured], 0.75, 'measured', 'scored'],
    ['no Verifier at all', [], null, 'measured', 'unscored'],
    ['an abstention', [measured, abstained], null, 'unassessed', 'unscored'],
    ['a failure beside an abstention', [failed, abstained], null, 'failed', 'unscored'],
    ['a pending review', [passed, pending], null, 'unassessed', 'pending'],
    ['a broken Verifier', [failed, broken, pending], null, 'error', 'infrastructure_error'],
  ])('judges %s', (_, results, score, verdict, outcome) => {
    expect(assess(results)).toEqual({ score, verdict, outcome })
  })

  it('weighs the Verifiers', () => {
    expect(
      assess([scoredResult({ ...CHECK, weight: 3 }, 1), scoredResult(MEASURE, 5 / 6)]).score,
    ).toBeCloseTo(0.9583, 4)
  })

  it('passes a score that only rounding keeps under its minimum', () => {
    expect(scoredResult({ ...CHECK, minimum: 0.8 }, 0.7 + 0.1).passed).toBe(true)
  })

  it.each([
    ['harness_failed', 'agent_failure', 0],
    ['harness_timeout', 'agent_failure', 0],
    ['rate_limited', 'infrastructure_error', null],
    ['environment_failed', 'infrastructure_error', null],
  ] as const)('counts %s as %s', (error_code, outcome, value) => {
    const assessment = assessTrial('failed', { error_code, verifier_results: [] })
    expect(assessment).toEqual({ score: null, verdict: 'error', outcome })
    expect(trialValue(assessment)).toBe(value)
  })

  it('gives no verdict to a Trial that is under way or cancelled', () => {
    expect(assessTrial('running', null)).toEqual({ score: null, verdict: null, outcome: 'pending' })
    expect(assessTrial('cancelled', null)).toEqual({ score: null, verdict: null, outcome: 'cancelled' })
  })
})
