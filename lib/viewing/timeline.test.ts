import { expect, test } from 'vitest'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { callAt, stepAt } from '@/test/compose/episode'
import { findChangedPrompts, pageOf, toTimelineEntry } from './timeline'

const entryOf = (record: EpisodeRecord, previous?: EpisodeRecord) =>
  toTimelineEntry(record, { previous, bytes: 0, depth: 0, delivery: null })
const said = (...roles: string[]) => roles.map((role) => ({ role, content: `From ${role}.` }))

test('a page ends at its size, or at the last record', () => {
  expect([1, 40, 41].map((sequence) => pageOf(sequence, 45))).toEqual([
    { from: 1, to: 40 },
    { from: 1, to: 40 },
    { from: 41, to: 45 },
  ])
})

test('only the first record of a turn opens it', () => {
  expect(entryOf(callAt(1)).opens_turn).toBe(true)
  expect(entryOf(stepAt(2, { turn: 1 }), callAt(1)).opens_turn).toBe(false)
  expect(entryOf(stepAt(1, { turn: null })).opens_turn).toBe(false)
})

test('the first request is shown whole, worked examples included', () => {
  const messages = said('system', 'user', 'assistant', 'tool', 'user')
  expect(entryOf(callAt(1, { messages })).unseen_messages).toEqual([0, 1, 2, 3, 4])
})

test('a chat that the observation shows is not shown again', () => {
  const observation = said('user', 'assistant', 'user')
  const call = callAt(2, { turn: 1, messages: [...said('system'), ...observation] })
  expect(entryOf(call, stepAt(1, { observation })).unseen_messages).toEqual([0])
})

test('a later request shows only what the Harness added, even when it is stored whole', () => {
  expect(entryOf(callAt(3, { messages: said('assistant', 'tool', 'user') })).unseen_messages).toEqual([2])
  expect(
    entryOf(callAt(3, { messages: said('system', 'user', 'assistant', 'tool') })).unseen_messages,
  ).toEqual([])
})

test('a system prompt is shown again where it changed', () => {
  const prompted = (sequence, content, more = {}) =>
    callAt(sequence, {
      turn: sequence,
      messages: [{ role: 'system', content }, ...said('user', 'assistant', 'tool')],
      ...more,
    })
  const calls = [
    prompted(1, 'Page 1'),
    prompted(2, 'Page 1'),
    prompted(3, 'Page 2'),
    prompted(4, 'Added later', { messages_offset: 4 }),
    prompted(5, 'After a repeat', { repeats: [{ at: 0, record: 3, from: 0, count: 1 }] }),
  ]
  expect([...findChangedPrompts(calls)]).toEqual([1, 3])
  const context = { previous: stepAt(2), bytes: 0, depth: 0, delivery: null, changesPrompt: true }
  expect(toTimelineEntry(calls[2], context).unseen_messages).toEqual([0])
})

test('an observation that is passed on as a user message is not repeated', () => {
  const call = callAt(3, { messages: [{ role: 'user', content: 'Room 2.' }] })
  expect(entryOf(call, stepAt(2)).unseen_messages).toEqual([])
})

test('the result of a tool that the Harness ran itself is shown, since no step has it', () => {
  expect(entryOf(callAt(2, { messages: said('assistant', 'tool') }), callAt(1)).unseen_messages).toEqual([1])
})

test('a subagent shows its prompt once, whichever turn it works in', () => {
  const first = callAt(3, { turn: 1, parent: 2, messages: said('system', 'user', 'assistant', 'user') })
  expect(entryOf(first, stepAt(2))).toMatchObject({ enters_subagent: true, unseen_messages: [0, 3] })
  const next = callAt(5, { turn: 1, parent: 2, messages: said('assistant', 'tool') })
  expect(entryOf(next, stepAt(4, { parent: 2 }))).toMatchObject({
    enters_subagent: false,
    unseen_messages: [],
  })
})

test('a reconstructed request adds nothing to the records that it was made from', () => {
  expect(entryOf(callAt(1, { messages: said('user'), reconstructed: true })).unseen_messages).toEqual([])
})
