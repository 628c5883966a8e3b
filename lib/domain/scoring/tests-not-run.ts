import { oneLine } from '@/lib/values/format'
import type { VerifierResult } from './verifier-result'

export const TESTS_NOT_RUN = 'Its tests seem not to have run, so this failure may not be the Agent’s fault.'

const MAX_LINE_LENGTH = 400

/** What a program says when it cannot find the script or the command that it was to start. */
const NOT_STARTED = [
  /^(?:\S*\/)?(?:env|timeout|sh|bash): (?:0: )?(?:failed to run command |can(?:not|'t) (?:open|execute) )?['‘]?([^\s'’]+)['’]?: No such file(?: or directory)?$/,
  /^Could not find '([^']*\/[^']*|[^']+\.[cm]?[jt]s)'$/, // Node's test runner
  /^Error: Cannot find module '(\/tests\/[^']+)'$/, // Node
]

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

/** The script or the command of which this line says that it could not be started. */
export function findNotStarted(line: string): string | undefined {
  return NOT_STARTED.map((pattern) => pattern.exec(line)?.[1]).find(Boolean)
}

/** Node prints its error, then a trace, and last its own version. */
function lastMessageOf(output: string): string {
  const lines = output.trimEnd().split('\n')
  const last = lines.at(-1) ?? ''
  return (last.startsWith('Node.js v') && lines.findLast((line) => line.startsWith('Error: '))) || last
}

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
  const message = oneLine(lastMessageOf(evidence.at(-1) ?? ''), MAX_LINE_LENGTH)
  return findNotStarted(message) || BROKEN_SCRIPT.some((pattern) => pattern.test(message)) ? message : null
}
