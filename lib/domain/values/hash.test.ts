import { expect, test } from 'vitest'
import { digestOfList, digestOfValue, sortDigests } from './hash'

test.each([[[]], [[{ b: 1, a: [2n ** 70n] }, undefined, 'é\ud800']]])(
  'a list has one digest, however it is read',
  (list) => {
    expect(digestOfList(list)).toBe(digestOfValue(list))
  },
)

test('digests sort as their text does', () => {
  const digests = Array.from({ length: 300 }, (_, n) => digestOfValue(n % 250))
  expect([...sortDigests(digests)]).toEqual(digests.toSorted())
})
