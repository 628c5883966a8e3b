import { expect, it } from 'vitest'
import { line } from '../verifiers/judge-evidence'
import { checkCitations, countParts, takePart } from './transcript'

const value = (content: unknown) => line('x', content).slice(3)
const citable = new Map([
  [0, [value('42'), value({ name: 'tests', feedback: 'Expected 7, got 9.' })].join('\n')],
  [1, value({ action: 'ls', observation: 'if a < b:\n    print("C:\\new")\u001b[0m' })],
  [2, value({ reply: 'All tests pass now.' })],
])

it.each([
  [2, 'All tests pass', 'All tests pass'],
  [2, 'All  tests\npass', 'All  tests\npass'],
  [1, 'a < b:\n    print("C:\\new")\u001b', 'a < b:\n    print("C:\\new")\u001b'],
  [1, String.raw`a \u003c b:\n    print(\"C:\\new\")`, 'a < b:\n    print("C:\\new")'],
  [1, 'ls', 'ls'],
  [0, '42', '42'],
  [0, 'Expected 7, got 9', 'Expected 7, got 9'],
])('keeps from record %i the quotation %j', (record, quote, stored) => {
  expect(checkCitations({ citable }, [{ record, quote }])).toEqual({
    citations: [{ sequence: record || null, quote: stored }],
    thrown_out: 0,
  })
})

it.each([
  [1, 'All tests pass'],
  [3, 'All tests pass'],
  [-1, 'All tests pass'],
  [2, 'All the tests pass'],
  [2, 'All tests … now.'],
  [2, 'all tests pass'],
  [2, 'pass'],
  [2, 'reply'],
  [2, ' '],
  [0, '4'],
])('throws out from record %i the quotation %j', (record, quote) => {
  expect(checkCitations({ citable }, [{ record, quote }])).toEqual({ citations: [], thrown_out: 1 })
})

it('puts every character in exactly one part, under its own record, and no part is too long', () => {
  let seed = 7
  const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below
  for (let round = 0; round < 200; round += 1) {
    const room = 4_000 + random(3_000)
    const lines = Array.from({ length: 1 + random(8) }, (_, index) =>
      line(`record ${index + 1} (message)`, ['a: ', '😀', '<\n'][random(3)].repeat(random(6_000))),
    )
    const parts = []
    for (let rest = lines; rest.length > 0;) {
      const taken = takePart(rest, room)
      parts.push(taken.part.join('\n'))
      rest = taken.rest
    }
    expect(parts.filter((part) => part === '' || part.length > room || /\p{Surrogate}/u.test(part))).toEqual(
      [],
    )
    expect(parts.every((part) => /^record \d+ \(message\)(, continued)?: /.test(part))).toBe(true)
    expect(parts.join('\n').replace(/\nrecord \d+ \(message\), continued: /g, '')).toBe(lines.join('\n'))
    expect(countParts(lines, room)).toBe(parts.length)
  }
})
