import { z } from 'zod'
import type { CheckResult } from '@/lib/contracts/verifier'
import { describeDifference, quote } from '@/lib/runner/verifiers/mismatch'
import { formatScore } from '@/lib/values/format'
import { toText } from '@/lib/values/json'
import { escapePattern } from '@/lib/values/pattern'
import {
  checkAnswer,
  describeAnswer,
  failure,
  FIELD,
  isAsExpected,
  LENIENCY,
  type Leniency,
  normalize,
  readJson,
  readJsonInBlock,
} from './answer'
import { anyValue, flag, oneOrMore, someText } from './arguments'
import { defineCheck } from './define'

const DEFAULT_SIMILARITY = 0.8
/** How much of the answer is shown before an unwanted part. */
const LEAD_LENGTH = 30

/** As code writes one. Without flags or an anchor, text between slashes is more likely a path. */
const PATTERN_LITERAL = /^\/(.+)\/([gimsu]+)$|^\/(\^.*|.*\$)\/$/
const HAS_NUMBER_AT_AN_END = /^\d|\d$/

function toPattern(text: string): RegExp {
  const [, flagged, flags, anchored] = PATTERN_LITERAL.exec(text) ?? []
  return new RegExp(flagged ?? anchored ?? text, flags)
}

const pattern = z.union([z.instanceof(RegExp), someText.transform(toPattern)], 'expected a pattern')

/** The quotes and line breaks within data are those of its text, and not JSON's escapes. */
function textOf(answer: unknown): string {
  const text = toText(answer)
  return typeof answer === 'string' ? text : text.replace(/\\["\\n]/g, (escape) => JSON.parse(`"${escape}"`))
}

/** Gives where each part is in the answer, or -1. A part that is only marks, such as a curly quote, is meant as typed. */
function finderIn(answer: string, leniency: Leniency): (part: string) => number {
  const whole = normalize(answer, leniency)
  return (part) =>
    /[\p{L}\p{N}]/u.test(part) ? whole.indexOf(normalize(part, leniency)) : answer.indexOf(part)
}

/** 5 is in "5.00", but not in "15", "0.5", "-5" or "5,000". So too with a number at either end of "5 days" or "$5". */
function hasWithWholeNumbers(answer: string, part: string): boolean {
  const isWithinGroups = /^\d{3}\b/.test(part) ? '|\\d,' : ''
  const start = /^\d/.test(part) ? `(?<!\\d|\\d\\.|(?:^|[\\s(*])[-−]${isWithinGroups})` : ''
  const zeros = /\.\d+$/.test(part) ? '0*' : '(\\.0+)?'
  const end = /\d$/.test(part) ? `${zeros}(?!\\.?\\d|,\\d{3}\\b)` : ''
  return new RegExp(start + escapePattern(part) + end).test(answer)
}

/** A model gives data as text, and a table's cell holds it so. Undefined where the two are compared as text. */
function dataIn(answer: unknown, expected: unknown): unknown {
  if (typeof expected === 'boolean' && typeof answer === 'string')
    return readJsonInBlock(answer.toLowerCase())
  const isText = typeof expected === 'string' && !(/^\s*[[{]/.test(expected) && readJson(expected))
  return isText ? undefined : readJsonInBlock(answer)
}

function listOf(parts: string[], type: Intl.ListFormatType): string {
  return new Intl.ListFormat('en-GB', { type }).format(parts.map((part) => quote(part)))
}

function unwanted(what: string, answer: string, index: number): CheckResult {
  const start = Math.max(0, answer.lastIndexOf(' ', index - LEAD_LENGTH))
  return failure(`an answer without ${what}`, start > 0 ? `…${answer.slice(start)}` : answer)
}

export const equals = defineCheck({
  kind: 'equals',
  version: 2,
  arguments: { expected: anyValue, ...LENIENCY, ...FIELD },
  run: ({ output }, { expected, field, ...leniency }) =>
    checkAnswer(output, field, (answer) => {
      const data = dataIn(answer, expected)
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
  version: 3,
  arguments: { expected: oneOrMore(someText), any: flag, ...LENIENCY, ...FIELD },
  namedBy: 'expected',
  run: ({ output }, { expected, any, field, ...leniency }) =>
    checkAnswer(output, field, (answer) => {
      const text = textOf(answer)
      const indexOf = finderIn(text, leniency)
      const missing = expected.filter(
        (part) =>
          indexOf(part) < 0 ||
          (HAS_NUMBER_AT_AN_END.test(part) &&
            !hasWithWholeNumbers(normalize(text, leniency), normalize(part, leniency))),
      )
      if (missing.length < (any ? expected.length : 1)) return { score: true }
      return failure(`an answer with ${listOf(missing, any ? 'disjunction' : 'conjunction')}`, answer)
    }),
})

export const notContains = defineCheck({
  kind: 'notContains',
  version: 2,
  arguments: { expected: oneOrMore(someText), ...LENIENCY, ...FIELD },
  namedBy: 'expected',
  run: ({ output }, { expected, field, ...leniency }) =>
    checkAnswer(output, field, (answer) => {
      const text = textOf(answer)
      const indexOf = finderIn(text, leniency)
      const found = expected.find((part) => indexOf(part) >= 0)
      return found === undefined ? { score: true } : unwanted(quote(found), text, indexOf(found))
    }),
})

/**
 * Where the pattern matches, or -1. Spaces at the answer's end do not keep `$` from matching.
 * `search` ignores `lastIndex`, which a pattern with the flag g would carry from one Trial to the next.
 */
function search(answer: string, wanted: RegExp): number {
  const index = answer.search(wanted)
  return index < 0 && /\s/.test(answer.slice(-1)) ? answer.trimEnd().search(wanted) : index
}

export const matches = defineCheck({
  kind: 'matches',
  version: 2,
  arguments: { expected: pattern, ...FIELD },
  run: ({ output }, { expected, field }) =>
    checkAnswer(output, field, (answer) =>
      answer !== null && search(toText(answer), expected) >= 0
        ? { score: true }
        : failure(`a match of ${quote(expected)}`, answer),
    ),
})

export const notMatches = defineCheck({
  kind: 'notMatches',
  version: 2,
  arguments: { expected: pattern, ...FIELD },
  run: ({ output }, { expected, field }) =>
    checkAnswer(output, field, (answer) => {
      const index = search(toText(answer), expected)
      return index < 0 ? { score: true } : unwanted(`a match of ${quote(expected)}`, toText(answer), index)
    }),
})

export const similar = defineCheck({
  kind: 'similar',
  version: 2,
  arguments: { expected: someText, ...LENIENCY, ...FIELD },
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
