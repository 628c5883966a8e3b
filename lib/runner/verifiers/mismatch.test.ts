import { expect, test } from 'vitest'
import { findPatterns } from '@/lib/results/causes/patterns'
import { quote } from './mismatch'

test.each([
  ['Lima', '"Lima"'],
  ['{"team":"billing"}', `'{"team":"billing"}'`],
  [`It's "Lima"`, String.raw`"It's \"Lima\""`],
  ['a\\"b\n', String.raw`'a\\"b\n'`],
  ['x'.repeat(200), `"${'x'.repeat(97)}…"`],
])('%j is quoted as %s', (text, quoted) => expect(quote(text)).toBe(quoted))

test('long answers that fail alike are one cause', () => {
  const answers = ['I think that it is Lima. ', 'Perhaps "Cusco" or so! '].map((text) => text.repeat(9))
  const patterns = findPatterns(answers, (answer) => `Expected JSON, but got ${quote(answer)}.`)
  expect(patterns.map(({ sentences }) => sentences)).toEqual([['Expected JSON, but got …']])
})
