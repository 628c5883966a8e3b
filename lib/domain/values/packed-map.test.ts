import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PackedMap } from './packed-map'

/** Enough that most pages are packed. */
const SIZE = 3_000

function filled() {
  const [packed, plain] = [new PackedMap<unknown>(), new Map<string, unknown>()]
  for (const map of [packed, plain]) for (let n = 0; n < SIZE; n += 1) map.set(`k${n}`, { n })
  return { packed, plain }
}

test('it reads as a Map does, whatever is set in whatever order', () => {
  const key = fc.nat(SIZE + 300).map((n) => `k${n}`)
  const value = fc.oneof(fc.bigInt(), fc.double(), fc.constant({ text: '\0\ud800', list: [null] }))
  fc.assert(
    fc.property(fc.array(fc.tuple(key, value, key), { minLength: 100 }), (moves) => {
      const { packed, plain } = filled()
      for (const [written, content, read] of moves) {
        for (const map of [packed, plain]) map.set(written, content)
        expect([packed.has(read), packed.get(read)]).toEqual([plain.has(read), plain.get(read)])
      }
      expect([...packed.entries()]).toEqual([...plain])
      expect([packed.size, packed.values().length]).toEqual([plain.size, plain.size])
    }),
    { seed: 1, numRuns: 5 },
  )
})

test('two keys with one hash stay apart', () => {
  const packed = new PackedMap<number>()
  packed.set('costarring', -1)
  for (let n = 0; n < SIZE; n += 1) packed.set(`k${n}`, n)
  expect(packed.has('liquid')).toBe(false)
  packed.set('liquid', -2)
  expect([packed.get('costarring'), packed.get('liquid')]).toEqual([-1, -2])
})

test('a reader sees what was set ahead of it', () => {
  const { packed } = filled()
  const seen = []
  for (const [key, value] of packed.entries()) {
    const next = `k${Number(key.slice(1)) + 1}`
    if (packed.has(next)) packed.set(next, key)
    seen.push(value)
  }
  expect(seen.slice(1)).toEqual(Array.from({ length: SIZE - 1 }, (_, n) => `k${n}`))
})
