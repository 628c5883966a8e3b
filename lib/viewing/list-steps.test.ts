import { expect, test } from 'vitest'
import { placeOf, stepInList } from './list-steps'

const cell = (ids, shown?) => ({ ids: ids.split(' ').filter(Boolean), shown })
const answers = [
  [cell('a1 a2', 'a1'), cell('b1 b2', 'b2')],
  [cell(''), cell('d1', 'd1')],
  [cell('e1 e2', 'e1'), cell('f1', 'f1')],
]
const marks = answers.map((row) => row.map(({ ids }) => ({ ids })))

test.each([
  ['a2', 'down', 'e1', 'e2'],
  ['f1', 'up', 'd1', 'd1'],
  ['a1', 'right', 'b2', 'a2'],
  ['b1', 'left', 'a1', 'a2'],
  ['d1', 'left', null, null],
  ['b2', 'next', 'd1', 'd1'],
  ['d1', 'previous', 'b2', 'b2'],
  ['a1', 'previous', null, null],
  ['e1', 'down', null, null],
])('from %s, %s leads to %s among answers and to %s among marks', (id, move, ...reached) => {
  expect([answers, marks].map((rows) => stepInList(rows, placeOf(rows, id), move))).toEqual(reached)
})

test('a move from another page keeps its column', () => {
  expect(stepInList(answers, { row: -1, column: 1, attempt: 0 }, 'down')).toBe('b2')
  expect(stepInList(answers, { row: 3, column: 0, attempt: 0 }, 'up')).toBe('e1')
  expect(stepInList(answers, { row: 3, column: 0, attempt: 0 }, 'previous')).toBe('f1')
})
