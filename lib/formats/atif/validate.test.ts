import { expect, test } from 'vitest'
import { atif } from '@/test/compose/foreign-runs'
import { findAtifViolations } from './validate'

const step = (fields) => atif([{ source: 'agent', ...fields }])
const results = (result) => step({ observation: { results: [result] } })

test('a valid trajectory breaks no rule', () => {
  const message = [{ type: 'image', source: { media_type: 'image/png', path: 'a.png' } }]
  expect(findAtifViolations(step({ message, extra: { any: 1 } }))).toEqual([])
})

test.each([
  [{ ...step({}), schema_version: '1.4' }, 'schema_version is one of'],
  [atif([]), 'at least one step'],
  [step({ score: 1 }), 'unknown keys such as score'],
  [step({ message: null }), 'message is required'],
  [step({ step_id: 0 }), 'step ids count from 1'],
  [step({ timestamp: 'noon' }), 'ISO 8601'],
  [step({ source: 'user', model_name: 'small' }), 'only an agent step has model_name'],
  [step({ llm_call_count: 0, metrics: {} }), 'llm_call_count is 0'],
  [step({ message: [{ type: 'image', source: { media_type: 'audio/wav', path: 'a' } }] }), 'agree'],
  [results({ source_call_id: 'c9' }), 'a call in its own step'],
  [results({ subagent_trajectory_ref: [{ session_id: 's' }] }), 'a subagent reference has'],
  [{ ...step({}), subagent_trajectories: [step({})] }, 'a trajectory_id of its own'],
])('names the one rule that is broken: %#', (document, rule) => {
  expect(findAtifViolations(document)).toMatchObject([{ rule: expect.stringContaining(rule) }])
})
