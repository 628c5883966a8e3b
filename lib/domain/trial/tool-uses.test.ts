import { expect, test } from 'vitest'
import { toolUsesOf } from './tool-uses'

const asks = (calls: [id: string, name: string, text: string][], more = {}) => ({
  kind: 'model.call',
  messages: [],
  tool_calls: calls.map(([id, name, text]) => ({ id, function: { name, arguments: text } })),
  ...more,
})
const step = (action: string, args: object, observation: unknown, more = {}) => ({
  kind: 'environment.step',
  action,
  arguments: args,
  observation,
  error: null,
  ...more,
})
const FIND = ['c', 'find', '{"id":1}'] as const
const FOUND = ['find', { id: 1 }, 'found']

test.each([
  [
    'a call and its step, under an id that repeats',
    [
      asks([FIND]),
      step('find', { id: 1 }, 'found', { tool_call_id: 'c' }),
      asks([FIND]),
      step('find', { id: 1 }, 'found', { tool_call_id: 'c' }),
    ],
    [FOUND, FOUND],
  ],
  [
    'steps that name no call',
    [
      asks([['a', 'find', '{"id":2}'], FIND]),
      step('find', { id: 1 }, 'found'),
      step('find', { id: '2' }, 'none'),
    ],
    [['find', { id: 2 }, 'none'], FOUND],
  ],
  ['steps with no model', [step('find', { id: 1 }, 'found'), step('', {}, 'noise')], [FOUND]],
  [
    "a Harness's own tool",
    [asks([FIND]), asks([], { messages: [{ role: 'tool', tool_call_id: 'c', content: 'found' }] })],
    [FOUND],
  ],
  [
    'a reported transcript',
    [asks([FIND], { reconstructed: true }), { kind: 'message', tool_call_id: 'c', content: 'found' }],
    [FOUND],
  ],
  [
    'a transcript that repeats the steps',
    [step('find', { id: 1 }, 'found'), asks([FIND], { reconstructed: true })],
    [FOUND],
  ],
  ['a malformed call', [asks([['c', 'find', '{"id']])], [['find', { raw: '{"id' }, null]]],
  [
    'words to a customer, and the final answer',
    [step('reply', { message: 'Hi' }, 'Bye', { customer: {} }), asks([['f', 'finish', '{}']])],
    [],
  ],
])('%s', (_name, records, expected) => {
  const uses = toolUsesOf(
    records.map((record, index) => ({ ...record, sequence: index + 1 })),
    'agent_finished',
  )
  expect(uses.map((use) => [use.name, use.arguments, use.result])).toEqual(expected)
})
