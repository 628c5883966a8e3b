import fc from 'fast-check'
import { expect, test } from 'vitest'
import { nestsDeeperThan } from './nesting'

const depthOf = (value) =>
  typeof value === 'object' && value !== null ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0

test('the text nests as deep as its value, whatever its strings hold', () => {
  const stringUnit = fc.constantFrom('"', '\\', '[', '{', ']', '}', 'a')
  fc.assert(
    fc.property(fc.json({ stringUnit, depthSize: 'medium' }), (text) => {
      const depth = depthOf(JSON.parse(text))
      expect([nestsDeeperThan(text, depth - 1), nestsDeeperThan(text, depth)]).toEqual([true, false])
    }),
    { seed: 3, numRuns: 500 },
  )
})
