import fc from 'fast-check'
import { expect, test } from 'vitest'
import { endOf, parseStructure, plainTextOf, previewOf, toCompactJson, toReadable } from './text'

test('colour codes stay, cursor codes go, and other unprintable characters become visible', () => {
  expect(toReadable('\x1b[1;31mred\x1b[K\r\n\ta\0b\ud800😀\x1b')).toBe('\x1b[1;31mred\n\ta␀b\\ud800😀␛')
})

test('a fold splits neither a colour code nor a character', () => {
  for (const split of ['\x1b[31m', 'x😀']) {
    expect(previewOf(`${'x'.repeat(108)}${split}${'x'.repeat(500)}`, 1)).toMatch(/^x+$/)
  }
})

test('text that spells JSON keeps the digits of a long integer', () => {
  expect(parseStructure(' {"id": 107505301260286111}')).toEqual({ id: 107505301260286111n })
  expect(parseStructure('[1]+ Done')).toBeNull()
})

test('text that spells very deep JSON stays text', () => {
  const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels)
  expect(parseStructure(nested(32))).toHaveLength(1)
  expect(parseStructure(nested(33))).toBeNull()
})

test('small objects take one line, and no string is changed', () => {
  const value = { seats: [{ row: 1, note: 'a\n  {b}' }], none: [] }
  expect(toCompactJson(value)).toBe(
    '{\n  "seats": [\n    { "row": 1, "note": "a\\n  {b}" }\n  ],\n  "none": []\n}',
  )
  fc.assert(
    fc.property(fc.jsonValue(), (any) => {
      expect(JSON.stringify(JSON.parse(toCompactJson(any)))).toBe(JSON.stringify(any))
    }),
    { seed: 1 },
  )
})

test('a value is read as text only when nothing else would be lost', () => {
  expect(plainTextOf([{ type: 'text', text: 'a' }, { text: 'b' }])).toBe('a\nb')
  expect(plainTextOf({ text: 'a', left: 2 })).toBeNull()
  expect(plainTextOf([{ type: 'image', artifact: 'a.png' }])).toBeNull()
  expect(plainTextOf([])).toBeNull()
})

test('a text is folded only when that hides a fair part of it', () => {
  expect(previewOf('a\nb\nc', 2)).toBeNull()
  expect(previewOf('a\nb\nc\nd', 2)).toBe('a\nb')
  expect(previewOf('x'.repeat(1_000), 2)).toHaveLength(220)
})

test("a folded text's end is whole lines, and repeats none of its start", () => {
  expect(endOf('a\nb\nc\nd\ne\nf\ng', 3)).toBe('\nd\ne\nf\ng')
  expect(endOf('a\nb\nc', 3)).toBe('\nc')
  expect(endOf('x'.repeat(1_000), 3)).toBe('')
})
