import { oneLine } from '@/lib/values/format'
import type { VerifierResult } from './verifier-result'

export const TESTS_NOT_RUN = 'Its tests seem not to have run, so this failure may not be the Agent’s fault.'

const MAX_LINE_LENGTH = 400

/**
 * As the last line that a test script printed, each says that it never came to its tests. Its groups are those of
 * `Missing`. The first that matches counts.
 */
const SIGNS = [
  /^(?:\S*\/)?(?:env|timeout|sh|bash): (?:0: )?(?:failed to run command |can(?:not|'t) (?:open|execute) )?['‘]?(?<command>[^\s'’]+)['’]?: No such file(?: or directory)?$/,
  /^\S+: (?:line )?\d+: (?:.+: )?(?:(?<command>.+): (?:command )?not found|(?<path>.+): (?:No such file or directory|Permission denied))$/, // A shell
  /^\S*sh: (?<command>\S+): (?:command )?not found$/,
  /^Could not find '(?<path>[^']*\/[^']*|[^']+\.[cm]?[jt]s)'$/, // Node's test runner
  /^Error: Cannot find module '(?<path>\/tests\/[^']+)'$/, // Node
  /^\S*python[\d.]*: (?:No module named '?(?<command>[\w-]+)|can't open file '(?<path>[^']+))/,
  /^=* ?no tests ran in |^ERROR: file or directory not found(?:: (?<path>.+))?/, // pytest
  /^No test(?:s| files) found/, // Jest and Vitest
  /^curl: (?<server>\((?:22|52)\) |\(\d+\) .* (?:localhost|127\.0\.0\.1|0\.0\.0\.0|::1) )/,
  /^curl: \(\d+\) |^error: Failed to (?:fetch|download|spawn)|^E: Unable to (?:locate package|fetch)/, // Installing the test runner
]

/** What a test script missed, as far as its message says. */
export interface Missing {
  /** Or a Python module. */
  command?: string
  path?: string
  /** Set if a server answered badly, or a local one is not up. */
  server?: string
}

/** pytest's and Jest's names for a test file that could not be loaded. */
const UNLOADED_FILE = /^Failed: (ERROR collecting |Test suite failed to run)/

/** Null for a line that is no sign of tests that did not run. */
export function findMissing(line: string): Missing | null {
  const match = SIGNS.map((sign) => sign.exec(line)).find(Boolean)
  return match ? { ...match.groups } : null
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
  return findMissing(message) ? message : null
}
