import { expect, test } from 'vitest'
import type { EpisodeRecord, Message, StepRecord } from '@/lib/domain/trial/episode'
import { callAt, stepAt } from '@/test/compose/episode'
import { DeliverySearch } from './delivery'

function deliveryOfFirst(...records: EpisodeRecord[]) {
  const search = new DeliverySearch()
  for (const record of records) search.add(record)
  return search.finish().get(1)
}

const LONG =
  'A long corridor runs north, and a "door" stands at its end.\nIt is shut, and has been for years.'
const image = { type: 'image', artifact: 'a.png' }
const user = (content: unknown) => ({ role: 'user', content })
const tool = (tool_call_id: string, content: unknown) => ({ role: 'tool', tool_call_id, content })

test.each<[string, Partial<StepRecord>, Message[], string]>([
  ['as a tool result', { tool_call_id: 'a', observation: 'ok' }, [tool('a', 'ok')], 'reached'],
  [
    'as JSON',
    { observation: { text: LONG, left: 2 } },
    [user(JSON.stringify({ text: LONG, left: 2 }))],
    'reached',
  ],
  ['within a prompt', { observation: 5 }, [user('You see: 5.')], 'reached'],
  [
    'as an error',
    { tool_call_id: 'a', observation: null, error: 'No.' },
    [tool('a', 'Error: No.')],
    'reached',
  ],
  ['as an image', { tool_call_id: 'a', observation: [image] }, [tool('a', [image])], 'reached'],
  [
    'as an image moved out of the result',
    { tool_call_id: 'a', observation: [image] },
    [tool('a', 'Below.'), user([image])],
    'reached',
  ],
  ['in other words', { tool_call_id: 'a', observation: LONG }, [tool('a', '[removed]')], 'altered'],
  ['shortened', { observation: LONG }, [user(`${LONG.slice(0, 85)}…`)], 'altered'],
  ['as a part of another number', { observation: 5 }, [user('You see 15.')], 'absent'],
  ["as another call's result", { tool_call_id: 'a', observation: 'ok' }, [tool('b', 'ok')], 'absent'],
  ["in the model's own words", { observation: LONG }, [{ role: 'assistant', content: LONG }], 'absent'],
  [
    'earlier in a rewritten history',
    { observation: 'ok' },
    [user('ok'), { role: 'assistant' }, user('Go on.')],
    'absent',
  ],
])('an observation that stands %s', (_name, step, messages, state) => {
  expect(deliveryOfFirst(stepAt(1, step), callAt(2, { messages }))?.state).toBe(state)
})

test('an observation that was held back names the turn in which it came', () => {
  const late = callAt(3, { turn: 7, messages: [user('Room 1.')] })
  expect(deliveryOfFirst(stepAt(1), callAt(2), late)).toEqual({ state: 'reached', record: 3, turn: 7 })
})

test('the last observation had no call to reach, and a reconstructed request proves nothing', () => {
  expect(deliveryOfFirst(stepAt(1))).toEqual({ state: 'no_later_call' })
  const call = callAt(2, { messages: [user('Room 1.')], reconstructed: true })
  expect(deliveryOfFirst(stepAt(1), call)).toEqual({ state: 'reconstructed' })
})

const refused = (sequence: number, fields = {}) =>
  callAt(sequence, { messages: [user('Room 1.')], messages_offset: 2, error: 'Overloaded.', ...fields })
const asBefore = { messages: [], messages_offset: 3 }

test.each([{ http_status: 503 }, { http_status: null }, { reconstructed: true }])(
  'nothing reaches the model through calls that failed: %o',
  (fields) => {
    const delivery = deliveryOfFirst(stepAt(1), refused(2, fields), refused(3, { ...fields, ...asBefore }))
    expect(delivery).toEqual({ state: 'call_failed', record: 2, turn: 2 })
  },
)

test('an observation reaches the model in the retry that is answered, which does not store it again', () => {
  const records = [stepAt(1), refused(2), refused(3, asBefore), callAt(4, asBefore)]
  expect(deliveryOfFirst(...records)).toEqual({ state: 'reached', record: 4, turn: 4 })
})

test("neither a request rewritten without it nor a subagent's carries an observation on", () => {
  const rewritten = callAt(3, { messages: [user('Start again.')] })
  expect(deliveryOfFirst(stepAt(1), refused(2), rewritten, callAt(4, asBefore))?.state).toBe('call_failed')
  expect(deliveryOfFirst(stepAt(1), refused(2), callAt(3, { ...asBefore, parent: 1 }))?.state).toBe(
    'call_failed',
  )
})
