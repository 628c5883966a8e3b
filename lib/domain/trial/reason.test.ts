import { expect, test } from 'vitest'
import { conclusionOf, explainExecution } from './reason'
import { UNREPORTED_RESULT } from './unreported-result'

const reasonOf = (...results) =>
  explainExecution({
    ...UNREPORTED_RESULT,
    verifier_results: results.map((result) => ({
      ...{ verifier_name: 'tone', kind: 'deterministic', status: 'succeeded', feedback: '' },
      ...{ score: 1, passed: true, minimum: null, ...result },
    })),
  })

const REASONING = `${'I will compare the two answers. '.repeat(12)}\n\n1. ${'A point that is long enough to count. '.repeat(3)}`

test('a reason names its Verifier and says what kind it is', () => {
  expect(reasonOf({})).toBe('Passed the "tone" check.')
  expect(reasonOf({}, { kind: 'agent', score: 0, passed: false, feedback: 'Too **curt**.' })).toBe(
    'Failed the "tone" judge: Too curt.',
  )
})

test('a reason counts the Verifiers where all passed', () => {
  expect(reasonOf({}, {}, {}, {}, {})).toBe('Passed all 5 checks.')
  expect(reasonOf({}, { kind: 'agent' })).toBe('Passed both Verifiers.')
  expect(reasonOf({}, { weight: 0 })).toBe('Passed the "tone" check.')
  expect(reasonOf({}, { passed: null })).toBe('Passed the "tone" check.')
})

test("a reason has none of a terminal's codes", () => {
  expect(reasonOf({ score: 0, passed: false, feedback: '\x1b[2K\x1b[1;31mWrong\x1b[0m sum' })).toBe(
    'Wrong sum',
  )
})

test("a judge's long reasoning is told by its conclusion, but never by one item of a list", () => {
  const feedback = `${REASONING}\n\nSo the answer names the **wrong room**, where the expert names the bathtub, and is incorrect.\n\nMy grade is therefore as follows, below:\n\nGRADE: I`
  expect(reasonOf({ kind: 'agent', score: 0, passed: false, feedback })).toBe(
    'So the answer names the wrong room, where the expert names the bathtub, and is incorrect. My grade is therefore as follows, below: GRADE: I',
  )
  expect(conclusionOf(REASONING)).toBeNull()
})
