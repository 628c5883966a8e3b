import { z } from 'zod'
import type { CheckResult } from '@/lib/contracts/verifier'
import { describeDifference, quote } from '@/lib/runner/verifiers/mismatch'
import { formatScore } from '@/lib/values/format'
import { toText } from '@/lib/values/json'
import {
  checkAnswer,
  describeAnswer,
  failure,
  FIELD,
  isAsExpected,
  LENIENCY,
  normalize,
  readJsonInBlock,
} from './answer'
import { anyValue, flag, oneOrMore } from './arguments'
import { defineCheck } from './define'

const DEFAULT_SIMILARITY = 0.8
/** How much of the answer is shown before an unwanted part. */
const LEAD_LENGTH = 30

const text = z.union([z.string().min(1), z.number().transform(String)], 'expected text')
const pattern = z.union(
  [
    z.instanceof(RegExp),
    z
      .string()
      .min(1)
      .transform((source) => new RegExp(source)),
  ],
  'expected a pattern',
)

function listOf(parts: string[], type: Intl.ListFormatType): string {
  return new Intl.ListFormat('en-GB', { type }).format(parts.map((part) => quote(part)))
}

function unwanted(what: string, answer: string, index: number): CheckResult {
  const start = Math.max(0, answer.lastIndexOf(' ', index - LEAD_LENGTH))
  return failure(`an answer without ${what}`, start > 0 ? `…${answer.slice(start)}` : answer)
}

export const equals = defineCheck({
  kind: 'equals',
  version: 1,
  arguments: { expected: anyValue, ...LENIENCY, ...FIELD },
  run: ({ output }, { expected, field, ...leniency }) =>
    checkAnswer(output, field, (answer) => {
      // A model gives a number or an object as text.
      const data = typeof expected === 'string' ? undefined : readJsonInBlock(answer)
      if (
        isAsExpected(answer, expected, leniency) ||
        (data !== undefined && isAsExpected(data, expected, leniency))
      )
        return { score: true }
      return answer === null
        ? failure(quote(expected), null)
        : { score: false, ...describeDifference(expected, data ?? answer) }
    }),
})

export const contains = defineCheck({
  kind: 'contains',
  version: 1,
  arguments: { expected: oneOrMore(text), any: flag, ...LENIENCY, ...FIELD },
  namedBy: 'expected',
  run: ({ output }, { expected, any, field, ...leniency }) =>
    checkAnswer(output, field, (answer) => {
      const whole = normalize(toText(answer), leniency)
      const missing = expected.filter((part) => !whole.includes(normalize(part, leniency)))
      if (missing.length < (any ? expected.length : 1)) return { score: true }
      return failure(`an answer with ${listOf(missing, any ? 'disjunction' : 'conjunction')}`, answer)
    }),
})

export const notContains = defineCheck({
  kind: 'notContains',
  version: 1,
  arguments: { expected: oneOrMore(text), ...LENIENCY, ...FIELD },
  namedBy: 'expected',
  run: ({ output }, { expected, field, ...leniency }) =>
    checkAnswer(output, field, (answer) => {
      const whole = normalize(toText(answer), leniency)
      const indexOf = (part: string): number => whole.indexOf(normalize(part, leniency))
      const found = expected.find((part) => indexOf(part) >= 0)
      return found === undefined ? { score: true } : unwanted(quote(found), toText(answer), indexOf(found))
    }),
})

// `search` ignores `lastIndex`, which a pattern with the flag g would carry from one Trial to the next.
export const matches = defineCheck({
  kind: 'matches',
  version: 1,
  arguments: { expected: pattern, ...FIELD },
  run: ({ output }, { expected, field }) =>
    checkAnswer(output, field, (answer) =>
      answer !== null && toText(answer).search(expected) >= 0
        ? { score: true }
        : failure(`a match of ${quote(expected)}`, answer),
    ),
})

export const notMatches = defineCheck({
  kind: 'notMatches',
  version: 1,
  arguments: { expected: pattern, ...FIELD },
  run: ({ output }, { expected, field }) =>
    checkAnswer(output, field, (answer) => {
      const index = toText(answer).search(expected)
      return index < 0 ? { score: true } : unwanted(`a match of ${quote(expected)}`, toText(answer), index)
    }),
})

export const similar = defineCheck({
  kind: 'similar',
  version: 1,
  arguments: { expected: text, ...LENIENCY, ...FIELD },
  minimum: DEFAULT_SIMILARITY,
  run: ({ output }, { expected, field, ...leniency }) =>
    checkAnswer(output, field, async (answer) => {
      const { distance } = await import('fastest-levenshtein')
      const [wanted, got] = [normalize(expected.trim(), leniency), normalize(toText(answer).trim(), leniency)]
      const length = Math.max(wanted.length, got.length, 1)
      const score = (length - distance(wanted, got)) / length
      if (score === 1) return { score }
      return {
        score,
        feedback: `Expected ${quote(expected)}, and got ${describeAnswer(answer)}, which is ${formatScore(score)} alike.`,
      }
    }),
})
