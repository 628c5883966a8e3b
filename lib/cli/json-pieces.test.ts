import { expect, test } from 'vitest'
import { mapLazily } from '@/lib/domain/values/iterables'
import { stringifyJson } from '@/lib/domain/values/json'
import { jsonPieces } from './json-pieces'

const trials = (length: number) => Array.from({ length }, (_, id) => ({ id, tags: ['a\n', []], usage: {} }))

test.each([
  ['null', null],
  ['a list', trials(2)],
  ['an empty object', {}],
  ['only a missing field', { gone: undefined }],
  ['odd fields', { gone: undefined, 'a "b"\n': [null, undefined], none: [], deep: { list: [1] }, last: '}' }],
  ['a long integer', { ids: [2n ** 70n], id: 2n ** 70n }],
  ...[1, 50, 51, 150].map((length) => [`${length} Trials`, { trials: trials(length), id: 1 }] as const),
] as const)('the pieces of %s add up to its JSON', (_name, value) => {
  expect([...jsonPieces(value)].join('')).toBe(stringifyJson(value, 2))
})

test('no piece grows with the list', () => {
  const lengths = [...jsonPieces({ trials: trials(5_000) })].map(({ length }) => length)
  expect(Math.max(...lengths)).toBeLessThan(10_000)
})

test.each([0, 120])('a lazy list of %i reads as an array does', (length) => {
  const lazy = mapLazily(trials(length), (trial) => trial)
  expect([...jsonPieces({ trials: lazy })].join('')).toBe(stringifyJson({ trials: trials(length) }, 2))
})
