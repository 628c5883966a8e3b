import fc from 'fast-check'
import { expect, test } from 'vitest'
import { changesByLines, changesByWords } from './changes'

const without = (parts, change, glue) =>
  parts
    .filter((part) => part.change !== change)
    .map(({ text }) => text)
    .join(glue)

test('a changed word is marked, and texts with little in common stay whole', () => {
  expect(changesByWords('refund 40 dollars', 'refund 45 dollars')).toEqual([
    { change: 'same', text: 'refund ' },
    { change: 'removed', text: '40' },
    { change: 'added', text: '45' },
    { change: 'same', text: ' dollars' },
  ])
  expect(changesByWords('one two three', 'four five six').map(({ change }) => change)).toEqual([
    'removed',
    'added',
  ])
})

test('both texts can be read back from their changes', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '😀', '\r'), maxLength: 30 })
  fc.assert(
    fc.property(text, text, (before, after) => {
      const [words, lines] = [changesByWords(before, after), changesByLines(before, after)]
      expect([without(words, 'added', ''), without(words, 'removed', '')]).toEqual([before, after])
      expect([without(lines, 'added', '\n'), without(lines, 'removed', '\n')]).toEqual([before, after])
      for (const line of lines) if (line.parts) expect(without(line.parts, 'none', '')).toBe(line.text)
    }),
    { seed: 1 },
  )
})

test('texts too unlike to compare keep their common start and end', () => {
  const textOf = (mark) => ['start', ...Array.from({ length: 5_000 }, (_, at) => mark + at), 'end'].join('\n')
  const lines = changesByLines(textOf('a'), textOf('b'))
  expect(lines.filter(({ change }) => change === 'same').map(({ text }) => text)).toEqual(['start', 'end'])
  expect(lines).toHaveLength(10_002)
})
