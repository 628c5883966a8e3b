import { inspect } from 'node:util'
import type { Evidence } from '@/lib/contracts/verifier'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { oneLine } from '@/lib/values/format'
import { stringifyJson } from '@/lib/values/json'
import { getters } from '../getters'
import { withoutSecrets } from '../models/keys'

const MAX_LENGTH = { feedback: 100, evidence: 2_000 }
/** Node's, Chai's and Vitest's names for them. */
const EQUALITIES = ['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual']

type Findings = Partial<Pick<VerifierResult, 'feedback' | 'evidence'>>

function shorten(whole: string, length: number): string {
  const text = withoutSecrets(whole)
  // Spaces may be just what differs, so a text that fits is left as it is.
  return text.length <= length && !text.includes('\n') ? text : oneLine(text, length)
}

/** A text that is cut keeps its closing mark, by which Causes knows it for one value. */
export function quote(value: unknown, length = MAX_LENGTH.feedback): string {
  if (typeof value !== 'string')
    return shorten(inspect(value, { depth: 6, breakLength: Infinity, compact: true }), length)
  const escaped = shorten(stringifyJson(value).slice(1, -1), length - 2)
  // Between double quotes, an answer in JSON would be full of backslashes.
  return escaped.includes('"') && !escaped.includes("'")
    ? `'${escaped.replaceAll('\\"', '"')}'`
    : `"${escaped}"`
}

function fitsFeedback(value: unknown): boolean {
  return quote(value, MAX_LENGTH.evidence).length <= MAX_LENGTH.feedback
}

function bothInFull(expected: unknown, actual: unknown): string[] {
  return [`Expected: ${quote(expected, MAX_LENGTH.evidence)}\nActual: ${quote(actual, MAX_LENGTH.evidence)}`]
}

/** Values that are too long for the feedback are in the evidence too. */
export function describeDifference(expected: unknown, actual: unknown): Findings {
  const feedback = `Expected ${quote(expected)}, but got ${quote(actual)}.`
  return fitsFeedback(expected) && fitsFeedback(actual)
    ? { feedback }
    : { feedback, evidence: bothInFull(expected, actual) }
}

/** What a failed test of equality expected and got. A message of the author's own stays the feedback. */
export function findingsOfAssertion(error: Error): Findings {
  const { operator, expected, actual, generatedMessage } = error as Error & Record<string, unknown>
  if (!EQUALITIES.includes(String(operator))) return {}
  return generatedMessage === true
    ? describeDifference(expected, actual)
    : { evidence: bothInFull(expected, actual) }
}

/** A copy that reads no field, since a rescore watches which ones the Verifier does. For that, `quote` calls no getter. */
export function withFields<Whole extends object>(whole: Whole, changes: PropertyDescriptorMap): Whole {
  const fields = Object.assign(Object.getOwnPropertyDescriptors(whole), changes)
  // `console.log` in a Verifier would otherwise print [Getter].
  return Object.freeze(
    Object.defineProperties({}, Object.assign(fields, { [inspect.custom]: { value: () => whole } })),
  ) as Whole
}

/** A check that returns only `false` gives no reason. If it read the answer and the answer key, those are one. */
export function watchComparison(given: Evidence): { evidence: Evidence; describe: () => string } {
  const read = new Map<string, unknown>()
  const noting = (name: string, get: () => unknown) => (): unknown => read.set(name, get()).get(name)
  let task: Evidence['task'] | undefined
  const getTask = (): Evidence['task'] =>
    (task ??= withFields(
      given.task,
      'expected' in given.task ? getters({ expected: noting('expected', () => given.task.expected) }) : {},
    ))
  return {
    evidence: withFields(given, getters({ task: getTask, output: noting('output', () => given.output) })),
    describe() {
      const [output, expected] = [read.get('output'), read.get('expected')]
      if (!read.has('output') || expected === undefined || expected === null) return ''
      const answer = output === null ? 'There was no answer' : `The answer was ${quote(output)}`
      return `${answer}, and the answer key is ${quote(expected)}.`
    },
  }
}
