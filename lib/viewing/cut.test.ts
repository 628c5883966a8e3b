import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cutValue } from './cut'

test('an ordinary value is left whole', () => {
  expect(cutValue({ text: 'x'.repeat(19_000), id: 107505301260286111n, list: [1, null] })).toBeNull()
})

test('a long text keeps its start, and the short fields after it', () => {
  const cut = cutValue({ content: 'abc'.repeat(1_000_000), role: 'tool' })
  expect(cut?.start).toEqual({ content: expect.stringMatching(/^(abc){6000}.*…$/), role: 'tool' })
})

test('a tool call keeps its shape after a huge one', () => {
  const call = (text: string) => ({ function: { arguments: text, name: 'write' }, id: 'c' })
  const start = cutValue([call('x'.repeat(1_000_000)), call('{}')])?.start
  expect(start).toEqual([{ function: { arguments: expect.any(String), name: 'write' }, id: 'c' }])
})

test('whatever is repeated, and however, what is sent stays small', () => {
  const grow = {
    list: (value: unknown) => Array(300).fill(value),
    object: (value: unknown) => Object.fromEntries(Array.from({ length: 300 }, (_, key) => [key, value])),
    small: (value: unknown) => ({ a: value, b: value, c: value }),
    text: (value: unknown) => ['y'.repeat(50_000), value],
  }
  const growth = fc.array(fc.constantFrom(...Object.values(grow)), { maxLength: 40 })
  fc.assert(
    fc.property(fc.jsonValue(), growth, (seed, steps) => {
      const value = steps.reduce<unknown>((inner, step) => step(inner), seed)
      expect(JSON.stringify(cutValue(value)?.start ?? value).length).toBeLessThan(100_000)
    }),
    { seed: 1, numRuns: 60 },
  )
})
