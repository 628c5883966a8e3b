import { expect, test } from 'vitest'
import { findSignOfTestsNotRun } from '@/lib/domain/scoring/tests-not-run'
import { scoredResult } from '@/lib/domain/scoring/verifier-result'
import { CHECK, PERSON } from '@/test/compose/job'
import { compareCauses, summarizeCauses } from './causes'
import { findHabits } from './habits'

const failed = (more: object, verifier = CHECK) => ({ ...scoredResult(verifier, false), ...more })
const NOT_FOUND = 'run.sh: line 3: pytest: command not found'

let count = 0
function trial(agent: string, task: string, more: object = {}) {
  const base = {
    verdict: 'failed',
    outcome: 'scored',
    score: 0,
    reason: '',
    error_code: null,
    stop_reason: null,
  }
  return { id: `trl_${count++}`, agent, task, results: [], ...base, ...more }
}
const saying = (feedback: string) => ({ results: [failed({ feedback })] })
const PASSED = { verdict: 'passed', score: 1 }

test.each([
  [{ evidence: [`Installing\n${NOT_FOUND}`] }, NOT_FOUND],
  [{ evidence: ['=== no tests ran in 0.01s ==='] }, '=== no tests ran in 0.01s ==='],
  [{ assertion_count: 1, evidence: ['Failed: ERROR collecting t.py\nImportError: x'] }, 'ImportError: x'],
  [{ assertion_count: 1, evidence: [`Failed: test_runs\n${NOT_FOUND}`] }, null],
  [
    { assertion_count: 3, evidence: ['Failed: ERROR collecting t.py\nImportError: x', 'Passed: 2 tests'] },
    null,
  ],
  [{ evidence: [`${NOT_FOUND}\nFAIL: the output differs`] }, null],
  [{ evidence: [NOT_FOUND], kind: 'agent' }, null],
  [{ evidence: [NOT_FOUND], passed: true, score: 1 }, null],
])('%j has the sign %j that no test ran', (more, sign) => {
  expect(findSignOfTestsNotRun(failed(more))).toBe(sign)
})

test('failures are grouped, and those whose tests never ran are taken out of a second score', () => {
  const broken = { results: [failed({ evidence: [NOT_FOUND] })], stop_reason: 'max_turns' }
  const { causes, without_suspects, failed_alike } = summarizeCauses({ id: 'job_1', verifiers: [CHECK] }, [
    trial('a', 'one', saying('Wanted 3 rows')),
    trial('b', 'one', saying('Wanted 3 rows')),
    trial('a', 'two', saying('Wanted 9 rows')),
    trial('b', 'two', PASSED),
    trial('a', 'three', PASSED),
    trial('b', 'three', broken),
    trial('a', 'four', { stop_reason: 'max_turns', ...saying('Wanted 1 rows') }),
    trial('b', 'four', {
      verdict: 'error',
      outcome: 'infrastructure_error',
      error_code: 'timeout',
      reason: 'Slow',
    }),
  ])
  expect(causes).toMatchObject([
    {
      label: 'Wanted … rows',
      count: 3,
      suspect: false,
      tasks: ['one', 'two'],
      by_agent: [{ agent: 'a', count: 2 }, { count: 1 }],
    },
    { label: 'Tests did not run: pytest: command not found', count: 1, suspect: true },
    { label: 'Out of turns', count: 1, suspect: false },
    { label: 'Provider error: Slow', count: 1, suspect: true },
  ])
  expect(without_suspects).toEqual([{ agent: 'b', trials: 1, score: 0.5, tasks: 2 }])
  expect(failed_alike).toEqual([{ task: 'one', cause_id: causes[0].id, trials: 2 }])
})

test('a graded Trial is grouped by its weakest criterion, and under each Verifier that it failed', () => {
  const criteria = [PERSON.criteria[0], { ...PERSON.criteria[0], name: 'tone', max_score: 10 }]
  const judge = { ...PERSON, name: 'judge', kind: 'agent', criteria }
  const results = [failed({}), failed({ scores: { quality: 2, tone: 3 }, feedback: 'Rude.' }, judge)]
  const { causes } = summarizeCauses({ id: 'job_1', verifiers: [CHECK, judge] }, [
    trial('a', 'one', { results }),
  ])
  expect(causes.map(({ label }) => label)).toEqual(['Failed "check"', 'Failed "judge", weakest on "tone"'])
})

test('a cause grows or shrinks by its share of the Trials', () => {
  const before = [saying('Wanted 1 rows'), saying('No header')].map((each) => trial('a', 'one', each))
  const after = [saying('Wanted 2 rows'), saying('Wanted 3 rows'), PASSED, PASSED].map((each) =>
    trial('a', 'one', each),
  )
  expect(compareCauses(before, after, [CHECK]).map(({ label, change }) => [label, change])).toEqual([
    ['No header', -0.5],
    ['Wanted … rows', 0],
  ])
})

test('a habit is counted among failures and among passes, for the Agents that could show it', () => {
  const did = (verdict: string, digests: string, errors = '', more = {}) => {
    const actions = { digests: [...digests], errors: [...errors].map((each) => each === 'x') }
    return { agent: 'a', verdict, outcome: 'scored', hasAnswer: true, actions, ...more }
  }
  const habits = findHabits([
    did('failed', 'abbb', 'x-xx'),
    did('failed', 'abab', '-xxx'),
    did('failed', '', '', { hasAnswer: false }),
    did('passed', 'aab'),
    did('failed', '', '', { agent: 'has no tools or answers', hasAnswer: false }),
  ])
  const shares = { failures: { count: 1, of: 3 }, passes: { count: 0, of: 1 } }
  expect(habits).toEqual(
    ['repeated_action', 'tool_errors', 'no_action', 'empty_answer'].map((habit) => ({ habit, ...shares })),
  )
})
