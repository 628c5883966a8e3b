import { z } from 'zod'
import { toText } from '@/lib/values/json'
import { checkAnswer, describeAnswer, failure, FIELD } from './answer'
import { amount } from './arguments'
import { defineCheck } from './define'
import { readNumber, readWholeNumber, type WrittenNumber } from './read-number'

const SHOWN_DIGITS = 12
/** "1,234" is 1.234 in some countries, and the letter of "300K" or "0.5M" may be a unit. */
const AMBIGUOUS = /^\s*[-+]?(?:[1-9]\d{0,2},\d{3}|[\d.,]+[KMB])\s*$/

const answerKey = z
  .union([z.number(), z.bigint(), z.string()], 'expected a number')
  .transform((given, context) => {
    const isAmbiguous = AMBIGUOUS.test(String(given))
    const key = isAmbiguous ? null : readWholeNumber(String(given))
    // A key in percent is compared in percent, and one in millions as the whole number.
    if (key) return key.scale > 1 ? { value: key.value * key.scale, scale: 1 } : key
    context.addIssue(
      isAmbiguous ? 'it can be read two ways, so write it with no comma or letter' : 'expected a number',
    )
    return z.NEVER
  })

/** In the key's unit. "5 million" may answer a question in millions, and "50%" one that asks for a share. */
function valuesOf({ value, scale }: WrittenNumber, key: WrittenNumber, allowed: number): number[] {
  const converted = (value * scale) / key.scale
  const isShare = Math.abs(key.value * key.scale) <= 1 && allowed < Math.abs(key.value)
  return scale > 1 || isShare ? [value, converted] : [value]
}

function isWithin(got: WrittenNumber, key: WrittenNumber, allowed: number): boolean {
  if (got.integer !== undefined && key.integer !== undefined)
    return Math.abs(Number(got.integer - key.integer)) <= allowed * (1 + Number.EPSILON)
  // In floating point, 1.1 is a little more than 0.1 from 1.
  const rounding = Number.EPSILON * (Math.abs(key.value) + allowed) * 2
  return valuesOf(got, key, allowed).some((value) => Math.abs(value - key.value) <= allowed + rounding)
}

function describe({ value, scale, integer }: WrittenNumber): string {
  return scale < 1 ? `${value}%` : String(integer ?? value * scale)
}

export const number = defineCheck({
  kind: 'number',
  version: 3,
  arguments: {
    expected: answerKey,
    tolerance: amount.default(0),
    relativeTolerance: amount.default(0),
    ...FIELD,
  },
  run: ({ output }, { expected, tolerance, relativeTolerance, field }) =>
    checkAnswer(output, field, (answer) => {
      const allowed = Math.max(tolerance, relativeTolerance * Math.abs(expected.value))
      const wanted =
        describe(expected) + (allowed > 0 ? ` ± ${Number(allowed.toPrecision(SHOWN_DIGITS))}` : '')
      const text = toText(answer).trim()
      const got = readNumber(text, expected.value * expected.scale)
      if (got === null) return failure(`the one number ${wanted}`, answer)
      const source = `${got.why ? `${got.why} of` : 'from'} ${describeAnswer(answer)}`
      const read = text === describe(got) ? text : `${describe(got)}, ${source}`
      if (isWithin(got, expected, allowed))
        return { score: true, ...(got.why && { feedback: `Got ${read}.` }) }
      return { score: false, feedback: `Expected ${wanted}, but got ${read}.` }
    }),
})
