import { z } from 'zod'
import { toText } from '@/lib/values/json'
import { checkAnswer, describeAnswer, failure, FIELD } from './answer'
import { amount } from './arguments'
import { defineCheck } from './define'

/** A dash after a letter or a digit is a hyphen, as in 10-15. A comma before three digits groups thousands. */
const NUMBER =
  /(?<sign>(?<![\p{L}\d])[-−]\p{Sc}?)?(?<![\p{L}\d])(?:(?<grouped>[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?)|(?<plain>\d+(?:[.,]\d+)?|\.\d+))(?<exponent>e[-+]?\d+)?(?:\/(?<divisor>[1-9]\d*))?/giu

/** The last, since an answer that shows its working ends with its result. */
function lastNumberIn(text: string): number | null {
  const found = [...text.matchAll(NUMBER)].at(-1)?.groups
  if (!found) return null
  const { sign, grouped, plain = '', exponent = '', divisor = '1' } = found
  const digits = grouped?.replaceAll(',', '') ?? plain.replace(',', '.')
  return ((sign ? -1 : 1) * Number(digits + exponent)) / Number(divisor)
}

export const number = defineCheck({
  kind: 'number',
  version: 1,
  arguments: {
    expected: z.number(),
    tolerance: amount.default(0),
    relativeTolerance: amount.default(0),
    ...FIELD,
  },
  run: ({ output }, { expected, tolerance, relativeTolerance, field }) =>
    checkAnswer(output, field, (answer) => {
      const allowed = Math.max(tolerance, relativeTolerance * Math.abs(expected))
      const wanted = allowed > 0 ? `${expected} ± ${Number(allowed.toPrecision(12))}` : String(expected)
      const text = toText(answer).trim()
      const got = lastNumberIn(text)
      if (got === null) return failure(`the number ${wanted}`, answer)
      // In floating point, 1.1 is a little more than 0.1 from 1.
      const rounding = allowed > 0 ? Number.EPSILON * (Math.abs(expected) + allowed) * 2 : 0
      if (Math.abs(got - expected) <= allowed + rounding) return { score: true }
      const source = text === String(got) ? '' : `, the last number in ${describeAnswer(answer)}`
      return { score: false, feedback: `Expected ${wanted}, but got ${got}${source}.` }
    }),
})
