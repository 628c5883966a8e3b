import { oneLine } from '@/lib/values/format'
import type { VerifierResult } from './verifier-result'

export const TESTS_NOT_RUN = 'Its tests seem not to have run, so this failure may not be the Agent’s fault.'

const MAX_LINE_LENGTH = 400

/** As the last line that a test script printed, each says that it never came to its tests. */
const BROKEN_SCRIPT = [
  /^\S+: (line )?\d+: .+: (command not found|not found|No such file or directory|Permission denied)$/, // A shell
  /^\S*(ba)?sh: \S+: (command )?not found$/,
  /^\S*python[\d.]*: (No module named|can't open file) /,
  /^=* ?no tests ran in |^ERROR: file or directory not found/, // pytest
  /^No test(s| files) found/, // Jest and Vitest
  /^curl: \(\d+\) |^error: Failed to (fetch|download|spawn)|^E: Unable to (locate package|fetch)/, // Installing the test runner
]

/** pytest's and Jest's names for a test file that could not be loaded. */
const UNLOADED_FILE = /^Failed: (ERROR collecting |Test suite failed to run)/

/**
 * The line which suggests that a failing Verifier ran no test, or null. It is only a suspicion, since an Agent can
 * break its own tests. A result with any test that ran gives null.
 */
export function findSignOfTestsNotRun(
  result: Pick<VerifierResult, 'kind' | 'status' | 'passed' | 'score' | 'evidence' | 'assertion_count'>,
): string | null {
  const { kind, status, passed, score, evidence, assertion_count } = result
  if (kind !== 'deterministic' || status !== 'succeeded' || passed || score !== 0) return null
  if (
    assertion_count === evidence.length &&
    evidence.length > 0 &&
    evidence.every((each) => UNLOADED_FILE.test(each))
  ) {
    const [heading = '', cause = heading] = evidence[0]!.split('\n')
    return oneLine(cause, MAX_LINE_LENGTH)
  }
  if (assertion_count) return null
  const lastLine = oneLine(evidence.at(-1)?.trimEnd().split('\n').at(-1) ?? '', MAX_LINE_LENGTH)
  return BROKEN_SCRIPT.some((pattern) => pattern.test(lastLine)) ? lastLine : null
}
