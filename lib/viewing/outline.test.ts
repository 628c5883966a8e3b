import { expect, test } from 'vitest'
import { explainTurns } from './outline'

test('turns that the result does not count are put down to failed calls only where there were enough', () => {
  const totals = { turns: 4, failed_turns: 3, errors: 3 }
  expect(explainTurns(totals, 1)).toBe('1 taken, 3 lost to failed model calls')
  expect(explainTurns({ ...totals, failed_turns: 0 }, 1)).toBe('in the timeline, though the run reported 1')
  expect([explainTurns(totals, 4), explainTurns(totals, null)]).toEqual([null, null])
})
