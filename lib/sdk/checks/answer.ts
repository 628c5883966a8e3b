import { z } from 'zod'
import type { Awaitable } from '@/lib/contracts/awaitable'
import type { CheckResult } from '@/lib/contracts/verifier'
import { readingsOf } from '@/lib/formats/tasks/cells'
import { quote } from '@/lib/runner/verifiers/mismatch'
import { valueAt } from '@/lib/values/field-path'
import { isPlainObject, parseJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'
import { flag } from './arguments'

/** As a postcode or an order's id starts. It is not the number that it spells. */
const STARTS_LIKE_A_CODE = /^0\d/

export const FIELD = { field: z.string().optional() }
export const LENIENCY = { ignoreCase: flag, ignoreSpacing: flag }
export type Leniency = Partial<Record<keyof typeof LENIENCY, boolean>>

/** Models and word processors choose these forms as they please, and a reader sees no difference. */
function withPlainMarks(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replaceAll('\u2011', '-')
}

export function normalize(text: string, { ignoreCase, ignoreSpacing }: Leniency): string {
  const plain = withPlainMarks(text)
  const spaced = ignoreSpacing ? plain.replace(/\s+/g, ' ') : plain.replaceAll('\r\n', '\n')
  return (ignoreCase ? spaced.toLowerCase() : spaced).normalize()
}

/** Undefined for text that is not JSON. Any other answer is JSON already. */
export function readJson(answer: unknown): unknown {
  if (typeof answer !== 'string') return answer ?? undefined
  try {
    return nestsDeeperThan(answer, MAX_NESTING.file) ? undefined : parseJson(answer)
  } catch {
    return undefined
  }
}

/** Likewise, but the JSON may be in a code block, if the answer has no other. */
export function readJsonInBlock(answer: unknown): unknown {
  const bare = readJson(answer)
  if (bare !== undefined || typeof answer !== 'string') return bare
  const [start, end] = [answer.indexOf('```'), answer.lastIndexOf('```')]
  return start < end ? readJson(answer.slice(start, end).replace(/^```(json\w*|\w+(?=\n))?/i, '')) : undefined
}

export function describeAnswer(answer: unknown): string {
  return answer === null ? 'no answer' : quote(answer)
}

/** `wanted` follows "Expected". */
export function failure(wanted: string, answer: unknown): CheckResult {
  return { score: false, feedback: `Expected ${wanted}, but got ${describeAnswer(answer)}.` }
}

/** Checks the answer, or one field of an answer in JSON. An answer that lacks the field fails. */
export function checkAnswer(
  output: unknown,
  field: string | undefined,
  check: (answer: unknown) => Awaitable<CheckResult>,
): Awaitable<CheckResult> {
  if (field === undefined) return check(output)
  const answer = valueAt(readJsonInBlock(output), field)
  return answer === undefined ? failure(`JSON with "${field}"`, output) : check(answer)
}

/**
 * Whether a value is what was expected. Expected text may spell a number, a boolean or JSON, as in a Task file.
 * With `isPartial`, an object may have more fields.
 */
export function isAsExpected(
  actual: unknown,
  expected: unknown,
  options: Leniency & { isPartial?: boolean },
): boolean {
  const fits = (key: string | number): boolean =>
    isAsExpected(valueAt(actual, String(key)), valueAt(expected, String(key)), options)
  if (expected instanceof RegExp) return typeof actual === 'string' && actual.search(expected) >= 0
  if (typeof expected === 'string') {
    if (typeof actual === 'string')
      return normalize(actual.trim(), options) === normalize(expected.trim(), options)
    if (typeof actual === 'bigint') return String(actual) === expected.trim()
    if (typeof actual === 'number' && STARTS_LIKE_A_CODE.test(expected)) return false
    return [...readingsOf(expected.trim())].slice(1).some((reading) => isAsExpected(actual, reading, options))
  }
  if (Array.isArray(expected))
    return Array.isArray(actual) && actual.length === expected.length && [...expected.keys()].every(fits)
  if (!isPlainObject(expected)) return actual === expected
  return (
    isPlainObject(actual) &&
    Object.keys(options.isPartial ? expected : { ...actual, ...expected }).every(fits)
  )
}
