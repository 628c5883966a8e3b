import { stripVTControlCharacters } from 'node:util'
import { z } from 'zod'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { countOf, oneLine } from '@/lib/values/format'
import { text } from '@/lib/values/lenient'

const MAX_DETAIL_LINES = 20
const MAX_LINE_LENGTH = 400
const MAX_TESTS_LISTED = 100

export interface TestReport {
  passed: number
  failed: number
  /** With the lines that say what went wrong, and a `summary` where the first of them is not enough. */
  failures: { name: string; detail: string[]; summary?: string }[]
  passes: string[]
}

export type Findings = Pick<VerifierResult, 'feedback' | 'evidence' | 'assertion_count'>

export const ctrfSchema = z.object({
  results: z.object({
    tests: z.array(z.object({ name: z.string(), status: z.string(), message: text, trace: text })),
  }),
})

function linesOf(output: string): string[] {
  return stripVTControlCharacters(output)
    .split(/\r\n?|\n/)
    .map((line) => line.slice(0, MAX_LINE_LENGTH).trimEnd())
}

/** pytest marks the lines of an exception with an E. */
function errorLines(lines: readonly string[]): string[] {
  const marked = lines.filter((line) => /^E( |$)/.test(line)).map((line) => line.slice(1))
  const indent = marked[0]?.search(/\S/) ?? 0
  return marked.map((line) => line.replace(new RegExp(`^ {0,${Math.max(0, indent)}}`), ''))
}

/** What went wrong in a test: the exception in pytest's trace, or else the message. */
export function detailOf(message: string | null, trace: string | null): string[] {
  const raised = errorLines(linesOf(trace ?? ''))
  return raised.length > 0 ? raised : linesOf(message ?? trace ?? '')
}

function withoutFile(name: string): string {
  return name.replace(/^\S*?\.py::/, '')
}

export function fromCtrf({ results: { tests } }: z.infer<typeof ctrfSchema>): TestReport {
  const passes = tests.filter(({ status }) => status === 'passed').map(({ name }) => withoutFile(name))
  const failures = tests
    .filter(({ status }) => status === 'failed')
    .map(({ name, message, trace }) => ({ name: withoutFile(name), detail: detailOf(message, trace) }))
  return { passed: passes.length, failed: failures.length, failures, passes }
}

function fromPytest(lines: readonly string[]): TestReport | null {
  const summary = lines.findLast((line) => /^=* ?\d+ [a-z]+.* in [\d.]+ ?s/.test(line))
  if (summary === undefined) return null
  const tally = (outcome: string): number => Number(new RegExp(`(\\d+) ${outcome}`).exec(summary)?.[1] ?? 0)
  const sections: { name: string; lines: string[] }[] = []
  for (const line of lines) {
    const name = /^_+ ([^_ ].*) _+$/.exec(line)?.[1]
    if (name) sections.push({ name, lines: [] })
    else sections.at(-1)?.lines.push(line)
  }
  const passes = lines.flatMap(
    (line) => (/^(\S+::.+?) PASSED/.exec(line) ?? /^PASSED (.+)/.exec(line))?.[1] ?? [],
  )
  return {
    passed: tally('passed'),
    failed: tally('failed') + tally('error'),
    failures: sections
      .map(({ name, lines: body }) => ({ name, detail: errorLines(body) }))
      .filter(({ detail }) => detail.length > 0),
    passes: [...new Set(passes.map(withoutFile))],
  }
}

function describeReport({ passed, failed, failures, passes }: TestReport): Findings {
  const tests = countOf(passed + failed, 'test')
  const tally = failed > 0 ? `${failed} of ${tests} failed.` : `${passed} of ${tests} passed.`
  const [first] = failures
  const cause = first?.summary || first?.detail[0]?.replace(/^AssertionError: /, '') || first?.name
  const evidence = [
    ...failures.map(({ name, detail }) =>
      [`Failed: ${name}`, ...detail.slice(0, MAX_DETAIL_LINES)].join('\n'),
    ),
  ].slice(0, MAX_TESTS_LISTED)
  if (passes.length > 0)
    evidence.push(
      [`Passed: ${countOf(passes.length, 'test')}`, ...passes.slice(0, MAX_TESTS_LISTED)].join('\n'),
    )
  return {
    feedback: cause ? `${tally} ${oneLine(cause, MAX_LINE_LENGTH)}` : tally,
    evidence,
    assertion_count: passed + failed,
  }
}

function describeOutput(lines: readonly string[]): Findings {
  const ending = lines.filter(Boolean).slice(-MAX_DETAIL_LINES)
  if (ending.length === 0) return { feedback: '', evidence: [], assertion_count: null }
  return {
    feedback: `The last line that the Verifier printed: ${ending.at(-1)}`,
    evidence: [ending.join('\n')],
    assertion_count: null,
  }
}

/** Why tests came out as they did, from their report or else from what they printed. */
export function describeTests(report: TestReport | null, output: string): Findings {
  if (report && report.passed + report.failed > 0) return describeReport(report)
  const lines = linesOf(output)
  const printed = fromPytest(lines)
  return printed ? describeReport(printed) : describeOutput(lines)
}
