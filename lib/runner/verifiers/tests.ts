import { posix } from 'node:path'
import { z } from 'zod'
import { messageOf } from '@/lib/domain/errors'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { findSignOfTestsNotRun } from '@/lib/domain/scoring/tests-not-run'
import { scoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { findEarlyExit } from '@/lib/formats/test-reports/early-exit'
import { describeTests, type TestReport } from '@/lib/formats/test-reports/findings'
import { parseTestReport } from '@/lib/formats/test-reports/parse'
import { countOf, formatBytes, oneLine } from '@/lib/values/format'
import { ExecutionFailure } from '../failure'
import { describeStop } from '../sandbox/actions'
import { type Sandbox, ScriptFailure } from '../sandbox/sandbox'
import { quote } from '../sandbox/shell'
import { TESTS_FOLDER, type TestsSpec } from '../sandbox/spec'
import { brokenResult } from './broken'
import { whoWasToProvide } from './missing-work'

const MAX_LOG_BYTES = 1_000_000
const MAX_RESULT_BYTES = 20_000_000
const MAX_QUOTE_LENGTH = 100
const MAIN_REWARD = 'reward'
const IS_ABSENT = '[ ! -e "$p" ] && [ ! -L "$p" ]'

const rewardsSchema = z.record(z.string(), z.union([z.number(), z.boolean().transform(Number)]))

interface TestRun {
  result: VerifierResult
  /** Why the tests gave no score. */
  problem: string | null
  output: string
}

/** Whether each Task's tests can run at all, which is found out once. */
const runsUntouched = new WeakMap<TestsSpec, Promise<boolean>>()

/** Of several rewards, the one named `reward` is the score, or else their mean is. */
export function parseReward(text: string): Pick<VerifierResult, 'scores'> & { score: number } {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return { score: Number(text), scores: {} }
  const scores = /^\s*\{/.test(text) ? rewardsSchema.safeParse(JSON.parse(text)).data : undefined
  const values = Object.values(scores ?? {})
  if (!scores || values.length === 0)
    throw new Error(text.trim() ? `"${oneLine(text, MAX_QUOTE_LENGTH)}" is no reward` : 'it is empty')
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length
  return { score: scores[MAIN_REWARD] ?? mean, scores: values.length > 1 ? scores : {} }
}

/** Text stands for what went wrong. */
async function readResult<Result extends object>(
  sandbox: Sandbox,
  paths: readonly string[],
  parse: (text: string) => Result | Promise<Result>,
): Promise<Result | string> {
  for (const path of paths) {
    const { stdout, error } = await sandbox.readFile(path, MAX_RESULT_BYTES)
    if (error !== null) continue
    if (stdout.length > MAX_RESULT_BYTES) return `${path} is over ${formatBytes(MAX_RESULT_BYTES)}`
    try {
      return await parse(stdout.toString())
    } catch (error) {
      return `${path} cannot be read: ${messageOf(error)}`
    }
  }
  return `the command wrote no ${paths.join(' or ')}`
}

/** Removes what the Agent left where the tests and their results go, and then copies the tests in. */
async function prepare(sandbox: Sandbox, spec: TestsSpec, user: string): Promise<void> {
  const results = [...spec.rewards, spec.report ?? []].flat().map((path) => sandbox.pathOf(path))
  const folders = [...new Set(results.map((path) => posix.dirname(path)))]
  const each = (paths: string[], script: string): string =>
    `for p in ${paths.map(quote).join(' ')}; do ${script} || exit; done`
  const remove = (paths: string[]): string => each(paths, `rm -rf "$p" && ${IS_ABSENT}`)
  await sandbox.require(
    `${each(folders, '[ -d "$p" ] || rm -f "$p"')}; ${remove([TESTS_FOLDER, ...results])}`,
  )
  for (const folder of folders) await sandbox.makeFolder(folder, user)
  await sandbox.copyIn(spec.files, TESTS_FOLDER, user)
  if ((await sandbox.runScript(each(results, IS_ABSENT))).error === null) return
  // A process that was left running has written a result already.
  await sandbox.container.signal('STOP', 'all')
  await sandbox.require(remove(results))
}

function scoreReport(
  report: TestReport | string | null,
  status: number | null,
  output: string,
): { score: number } | string {
  const stopped = status === 0 && findEarlyExit(output)
  if (stopped) return `${stopped} exited before the last test had ended`
  if (report === null) return { score: Number(status === 0) }
  if (typeof report === 'string') return report
  const { passed, failed } = report
  if (passed + failed === 0) return 'the report holds no test that ran'
  if (failed === 0 && status !== 0)
    return `the command exited with status ${status}, though no test in its report failed`
  return { score: passed / (passed + failed) }
}

async function runOnce(
  sandbox: Sandbox,
  spec: TestsSpec,
  definition: VerifierDefinition,
  input: string,
  signal: AbortSignal,
): Promise<TestRun> {
  const { command, seconds, env, user = sandbox.imageUser, rewards } = spec
  const paused = spec.keepProcesses ? 0 : await sandbox.pauseProcesses()
  await prepare(sandbox, spec, user)
  const { output, ...outcome } = await sandbox.runCommand(command, {
    user,
    env,
    seconds,
    signal,
    maxBytes: MAX_LOG_BYTES,
  })
  signal.throwIfAborted()
  const report = spec.report === undefined ? null : await readResult(sandbox, [spec.report], parseTestReport)
  const findings = describeTests(typeof report === 'string' ? null : report, output)
  const stop = describeStop(outcome, seconds, sandbox.spec)
  const found =
    rewards.length > 0
      ? await readResult(sandbox, rewards, parseReward)
      : scoreReport(report, outcome.status, output)
  const scored = stop ? `the command ${stop}` : found
  const result =
    typeof scored === 'string'
      ? { ...scoredResult(definition, false), ...findings }
      : { ...scoredResult(definition, scored.score), ...findings, ...scored }
  const sign = stop || result.assertion_count ? null : findSignOfTestsNotRun(result)
  const testFiles = spec.files.entries.map(({ path }) => path)
  const provider = sign && whoWasToProvide(sign, sandbox.workdir, input, testFiles)
  // Work that is missing scores 0, even where its lack kept the tests from writing a result.
  if (typeof scored === 'string' && provider !== 'agent') return { result, problem: sign ?? scored, output }
  const problem = provider === 'author' ? sign : null
  if (result.feedback === '' && !spec.report && rewards.length === 0)
    result.feedback = `The tests exited with status ${outcome.status}.`
  if (paused > 0 && !result.passed)
    result.feedback += ` ${countOf(paused, 'process', 'processes')} of the Agent's had been paused for the tests.`
  return { result, problem, output }
}

/**
 * Tests that give no score are tried on the Task as it started. If they run there, the Agent's work is what stopped
 * them, and scores 0. Otherwise they would have struck any Agent, and are the Verifier's error. `input` is the Task's.
 */
export async function runTests(
  sandbox: Sandbox,
  spec: TestsSpec,
  definition: VerifierDefinition,
  input: string,
  cancel: AbortSignal,
): Promise<{ result: VerifierResult; log: string }> {
  const runIn = (place: Sandbox): Promise<TestRun> =>
    runOnce(place, spec, definition, input, cancel).catch((error: unknown) => {
      const isOfContainer =
        error instanceof ScriptFailure ||
        (error instanceof ExecutionFailure && error.code === 'harness_failed')
      if (!isOfContainer) throw error
      return { result: scoredResult(definition, false), problem: messageOf(error), output: '' }
    })
  let log = ''
  try {
    const { result, problem, output } = await runIn(sandbox)
    log = output
    if (problem === null) return { result, log }
    const canRun =
      runsUntouched.get(spec) ??
      sandbox.withUntouched(cancel, async (untouched) => !(await runIn(untouched)).problem)
    runsUntouched.set(spec, canRun)
    // A fault of the engine says nothing of the tests, so the next Trial tries again.
    canRun.catch(() => runsUntouched.delete(spec))
    const cause = problem.replace(/\.$/, '')
    if (await canRun) {
      const feedback = `The tests gave no score after the Agent's work, though they do without it: ${cause}.`
      return { result: { ...result, score: 0, passed: false, feedback }, log }
    }
    const broken = brokenResult(definition, new Error(`the tests could not run: ${cause}.`))
    return { result: { ...broken, evidence: result.evidence }, log }
  } catch (error) {
    return { result: brokenResult(definition, error), log }
  }
}
