import { expect, test } from 'vitest'
import { callAt, stepAt } from '@/test/compose/episode'
import { explainTurns, outlineLabel } from './outline'

test('a turn whose calls share one result is labelled by its first call, not by that result', () => {
  const call = {
    id: 'c',
    type: 'function' as const,
    function: { name: 'bash', arguments: '{"keys":"ls -l"}' },
  }
  const result = stepAt(2, { action: '', observation: 'New terminal output' })
  expect(outlineLabel([callAt(1, { text: 'Analysis', tool_calls: [call] }), result])).toBe('bash ls -l')
})

test('turns that the result does not count are put down to failed calls only where there were enough', () => {
  const totals = { turns: 4, failed_turns: 3, errors: 3 }
  expect(explainTurns(totals, 1)).toBe('1 taken, 3 lost to failed model calls')
  expect(explainTurns({ ...totals, failed_turns: 0 }, 1)).toBe('in the timeline; the result reports 1')
  expect([explainTurns(totals, 4), explainTurns(totals, null)]).toEqual([null, null])
})

test('a failed call is labelled as one', () => {
  expect(outlineLabel([callAt(1, { error: 'Overloaded.' })])).toBe('Call failed: Overloaded.')
})
