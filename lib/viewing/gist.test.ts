import { expect, test } from 'vitest'
import { splitEvidence } from './evidence'
import { gistOfAnswer } from './gist'

test.each([
  ['**Paris**, since 2 * 3 * 4 is `24`', { start: 'Paris, since 2 * 3 * 4 is 24', end: null }],
  [`${'Let me think. '.repeat(30)}\n\nANSWER: **B**`, { end: 'ANSWER: B' }],
  [{ seats: [{ row: 4, at: 'A' }] }, { start: 'seats: row: 4, at: A' }],
  [0, { start: '0' }],
  [[], { start: '[]' }],
  [
    '--- a/x.py\n+++ b/x.py\n@@ -1 +1,2 @@\n-a\n+b\n+c',
    { start: 'A patch that adds 2 lines and removes 1, in x.py' },
  ],
])('the gist of the answer %j', (answer, gist) => {
  expect(gistOfAnswer(answer)).toMatchObject(gist)
})

test('a blank answer has no gist', () => {
  expect([null, undefined, ' \n'].map(gistOfAnswer)).toEqual([null, null, null])
})

test('evidence pairs what was expected with what came, and loses no other line', () => {
  expect(splitEvidence(['seat\n  Expected: 4A\n  Actual: 4B', 'Expected: alone', 'Last'])).toEqual([
    'seat',
    { expected: '4A', actual: '4B' },
    'Expected: alone\nLast',
  ])
})
