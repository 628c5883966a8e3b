import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describePlace, findDifferingLine } from './first-difference'

const rows = Array.from({ length: 80 }, (_, index) => `row ${index + 1}`)

test('the line that differs deep in a long argument is found, with its neighbours', () => {
  const line = findDifferingLine(
    { path: 'a', edits: [{ text: rows.with(61, 'row 62 broken').join('\n') }] },
    { edits: [{ text: rows.join('\n') }], path: 'a' },
  )
  expect(line).toEqual({
    field: 'edits.0.text',
    number: 62,
    above: ['row 60', 'row 61'],
    parts: { before: 'row 62', changed: ' broken', after: '' },
    below: ['row 63', 'row 64'],
  })
  expect(describePlace(line)).toBe('edits.0.text, line 62')
})

test('a long line begins a little before its difference', () => {
  const { parts, number } = findDifferingLine(`${'x'.repeat(5_000)}80;`, `${'x'.repeat(5_000)}443;`)
  expect(parts).toEqual({ before: `…${'x'.repeat(24)}`, changed: '80', after: ';' })
  expect(number).toBeNull()
})

test('a line or a field that one side lacks, and a number beside its text, are told apart', () => {
  expect(findDifferingLine('a', 'a\n')).toMatchObject({ number: 2, above: ['a'], parts: null })
  expect(findDifferingLine({}, { force: null })).toMatchObject({ field: 'force', parts: null })
  expect(findDifferingLine({ id: '7' }, { id: 7 }).parts?.changed).toBe('"7"')
})

test('both sides name the same place, show different things there, and split no character', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '😀', '😁', '🈀'), maxLength: 8 })
  const value = fc.oneof(text, fc.dictionary(fc.constantFrom('x', 'y'), text))
  fc.assert(
    fc.property(value, value, (ours, theirs) => {
      const sorted = (each: unknown) => JSON.stringify(each, ['x', 'y'])
      fc.pre(sorted(ours) !== sorted(theirs))
      const [left, right] = [findDifferingLine(ours, theirs), findDifferingLine(theirs, ours)]
      expect([left.field, left.number, left.above]).toEqual([right.field, right.number, right.above])
      expect(left.parts).not.toEqual(right.parts)
      expect(Object.values(left.parts ?? {}).every((part) => part.isWellFormed())).toBe(true)
    }),
    { seed: 7, numRuns: 500 },
  )
})
