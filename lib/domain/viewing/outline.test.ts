import { expect, test } from 'vitest'
import { callAt, stepAt } from '@/test/compose/episode'
import { outlineLabel } from './outline'

test('a turn whose calls share one result is labelled by its first call, not by that result', () => {
  const call = {
    id: 'c',
    type: 'function' as const,
    function: { name: 'bash', arguments: '{"keys":"ls -l"}' },
  }
  const result = stepAt(2, { action: '', observation: 'New terminal output' })
  expect(outlineLabel([callAt(1, { text: 'Analysis', tool_calls: [call] }), result])).toBe('bash ls -l')
})
