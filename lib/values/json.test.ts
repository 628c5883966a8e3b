import fc from 'fast-check'
import { expect, it } from 'vitest'
import { parseJson, stringifyInPieces, stringifyJson } from './json'

it('keeps the digits of a long integer', () => {
  const text = '{"id":107505301260286111,"list":[-107505301260286111,0.5],"text":"107505301260286111"}'
  expect(stringifyJson(parseJson(text))).toBe(text)
})

it('gives back any JSON that stands beside a long integer', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'binary' }), (json) => {
      const text = `[107505301260286111,${json}]`
      expect(stringifyJson(parseJson(text))).toBe(text)
    }),
    { seed: 11 },
  )
})

it('reads a long double back as a double, with or without a bigint beside it', () => {
  const text = 'a "quoted": 250000000000000000'
  expect(stringifyJson([-1e18, text])).toBe(`[-1000000000000000000.0,${JSON.stringify(text)}]`)
  const double = fc.double({ noNaN: true, min: -1e22, max: 1e22 }).map((value) => value + 0)
  const long = fc.double({ noNaN: true, min: 9e15, max: 2e21 })
  fc.assert(
    fc.property(fc.array(fc.oneof(double, long, fc.constant(2n ** 60n), fc.constant(text))), (values) => {
      expect(parseJson(stringifyJson({ values }, 2))).toEqual({ values })
    }),
    { seed: 11 },
  )
})

it('keeps a key named __proto__ as data', () => {
  const text = '{"id":107505301260286111,"__proto__":{"a":1}}'
  expect(stringifyJson(parseJson(text))).toBe(text)
})

it('does not mistake data for a number of its own', () => {
  const text = '{"id":107505301260286111,"odd":{"isLosslessNumber":true}}'
  expect(stringifyJson(parseJson(text))).toBe(text)
})

it('writes the same text in pieces as whole', () => {
  const trials = [{ id: 2n ** 60n, reason: 'two\nlines', usage: { calls: [1, {}] } }, null, undefined]
  for (const value of [{}, { name: 'a', trials, tags: [], git: undefined, usage: { calls: 1 } }])
    expect([...stringifyInPieces(value)].join('')).toBe(stringifyJson(value, 2))
})
