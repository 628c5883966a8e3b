import { expect, it } from 'vitest'
import { formatTrajectory } from './trajectory'

it('numbers an event by its record, which is what a review cites', () => {
  const place = { sequence: 0, record: 3, parent: null, turn: 2, at: null }
  const events = [{ ...place, kind: 'reward', payload: { reward: 1 } } as const]
  expect(formatTrajectory({ schema_version: '1', events })).toMatch(/^Record +Turn .*\n3 +2 +reward/)
})

it("does not give a provider's error as the assistant's words", () => {
  const payload = { role: 'assistant', content: '', error: 'Overloaded.' }
  const events = [
    { sequence: 0, record: 1, parent: null, turn: 1, at: null, kind: 'message', payload } as const,
  ]
  expect(formatTrajectory({ schema_version: '1', events })).toMatch(
    /message +The model call failed: Overloaded\./,
  )
})
