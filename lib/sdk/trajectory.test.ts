import { join } from 'node:path'
import { expect, test } from 'vitest'
import { toJsonLines } from '@/lib/formats/files/json-lines'
import { atif, tauEntry } from '@/test/compose/foreign-runs'
import { temporaryFolder } from '@/test/temporary-folder'
import { normalizeTrajectory } from './trajectory'

const kindsOf = async (source) => (await normalizeTrajectory(source)).events.map(({ kind }) => kind).join(' ')
const push = { id: 'c1', type: 'function', function: { name: 'push', arguments: '{}' } }
const ask = { role: 'user', content: 'Open the door.' }

test('an episode gives the same events as a path, text, bytes or data, and nothing twice', async () => {
  const rows = [
    { kind: 'environment.reset', observation: 'A door.' },
    {
      kind: 'model.call',
      messages: [ask],
      messages_offset: 0,
      message_count: 1,
      tool_calls: [push],
      reasoning: 'Push.',
      usage: { input_tokens: 4 },
      duration_ms: 9,
    },
    { kind: 'environment.step', action: 'push', arguments: {}, observation: 'Open.', reward: 0 },
    {
      kind: 'model.call',
      messages: [{ role: 'assistant' }, { role: 'tool', tool_call_id: 'c1' }],
      messages_offset: 1,
      message_count: 3,
      text: 'Done.',
    },
  ].map((row, index) => ({ schema: 'plural.episode/v1', sequence: index + 1, ...row }))
  const text = toJsonLines(rows)
  const path = join(temporaryFolder({ 'episode.jsonl': text }), 'episode.jsonl')
  expect(await kindsOf(path)).toBe(
    'observation message reasoning action cost timing tool_result reward message',
  )
  const trajectory = await normalizeTrajectory(path)
  expect(trajectory.events.map(({ sequence }) => sequence)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8])
  for (const source of [text, Buffer.from(text), rows])
    expect(await normalizeTrajectory(source)).toEqual(trajectory)
})

const answer = { role: 'tool', tool_call_id: 'c1', content: 'Open.' }
const calling = (tool_calls) => ({ messages: [ask, { role: 'assistant', tool_calls }, answer] })

test.each([
  ['OpenAI', calling([push])],
  ['RubyLLM', { evidence: calling({ c1: { id: 'c1', name: 'push', arguments: {} } }) }],
  ['Inspect', { samples: [calling([{ id: 'c1', function: 'push', arguments: {} }])] }],
  [
    'ATIF',
    atif([
      { source: 'user', message: ask.content },
      {
        source: 'agent',
        tool_calls: [{ tool_call_id: 'c1', function_name: 'push' }],
        observation: { results: [{ content: 'Open.' }] },
      },
    ]),
  ],
])('%s tells the same story', async (_, data) => {
  expect((await normalizeTrajectory(data)).events).toMatchObject([
    { kind: 'message', payload: ask },
    { kind: 'action', payload: { name: 'push', arguments: '{}' } },
    { kind: 'tool_result', payload: { name: 'push', content: 'Open.' }, at: null },
  ])
})

test('blank text has no events, and what is not one attempt gets a message', async () => {
  expect(await kindsOf(' \n')).toBe('')
  await expect(kindsOf({ name: 'unrelated' })).rejects.toThrow('neither a list of messages nor a trajectory')
  await expect(kindsOf('{"role":"user"}\n{oops}')).rejects.toThrow('line 2')
  await expect(kindsOf(temporaryFolder({ 'a.json': [tauEntry(1), tauEntry(2)] }))).rejects.toThrow('2 Trials')
})
