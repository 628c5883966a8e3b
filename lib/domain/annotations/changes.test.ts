import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Annotation, createAnnotation } from './annotation'
import { applyChanges, mergeAnnotations, type NewChange, withChange } from './changes'

const LABEL = createAnnotation(
  { trial_id: 'trl_1', kind: 'label', text: 'a', author: { kind: 'model', name: 'm' } },
  null,
)
const change = fc.constantFrom<NewChange>(
  { action: 'confirm', by: 'Ana' },
  { action: 'reject', by: 'Ben' },
  { action: 'remove', by: 'Ana' },
  { action: 'rename', name: 'a', by: 'Ana' },
  { action: 'rename', name: 'b', by: 'Ben' },
)
const changes = fc.array(fc.tuple(change, fc.nat(5)), { maxLength: 5 })
const after = (made: [NewChange, number][]) =>
  made.reduce<Annotation>((label, [each, now]) => withChange(label, each, now) ?? label, LABEL)

test('copies that were changed apart end alike, in any order and with any repeat', () => {
  fc.assert(
    fc.property(changes.map(after), changes.map(after), changes.map(after), (a, b, c) => {
      expect([c, LABEL, b, a, c].reduce(mergeAnnotations)).toEqual([a, b, c].reduce(mergeAnnotations))
    }),
    { seed: 1 },
  )
})

test('the change that was made last holds whatever the clock said, but a removal is final', () => {
  const [confirm, reject, remove] = (['confirm', 'reject', 'remove'] as const).map((action) => ({
    action,
    by: 'Ana',
  }))
  const stateOf = (...made: [NewChange, number][]) => applyChanges(mergeAnnotations(LABEL, after(made))).state
  expect(stateOf([reject, 9], [confirm, 1])).toBe('confirmed')
  expect(stateOf([remove, 1], [confirm, 9])).toBe('removed')
})
