import { expect, it } from 'vitest'
import { formatTrajectory } from './trajectory'

it('numbers an event by its record, which is what a review cites', () => {
  const place = { sequence: 0, record: 3, parent: null, turn: 2, at: null }
  const events = [{ ...place, kind: 'reward', payload: { reward: 1 } } as const]
  expect(formatTrajectory({ schema_version: '1', events })).toMatch(/^Record +Turn .*\n3 +2 +reward/)
})
