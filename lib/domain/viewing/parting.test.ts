import fc from 'fast-check'
import { expect, it } from 'vitest'
import { callAt, stepAt } from '@/test/compose/episode'
import type { EpisodeRecord } from '../trial/episode'
import { findParting } from './parting'

const part = (left: EpisodeRecord[], right: EpisodeRecord[]) =>
  findParting(
    () => left,
    () => right,
  )
const tool = (name: string, text: string) => ({
  id: name,
  type: 'function' as const,
  function: { name, arguments: text },
})
const steps = (actions: string[]) => actions.map((action, index) => stepAt(index + 1, { action }))
const called = (actions: string[]) =>
  actions.flatMap((action, index) => [
    callAt(2 * index + 1, { tool_calls: [tool(action, '{}')] }),
    stepAt(2 * index + 2, { action }),
  ])

it('sets aside the spacing and key order of arguments, but not the last digit of a long integer', async () => {
  const call = (text: string) => [callAt(1, { tool_calls: [tool('go', text)] })]
  const step = [stepAt(1, { action: 'go', arguments: { a: 1, b: { c: 2, d: 3 } } })]
  expect(await part(call('{ "b": {"d":3,"c":2}, "a": 1.0 }'), step)).toEqual({
    same_actions: 1,
    parting: null,
  })
  expect((await part(call('{"id":123456789012345678}'), call('{"id":123456789012345679}'))).parting?.by).toBe(
    'action',
  )
  expect((await part(call('{"a":'), call('{"b":'))).parting?.left?.label).toBe('go {"a":')
})

it('prefers a later action to an earlier difference of wording', async () => {
  const episode = (text: string, action: string) => [callAt(1, { text }), stepAt(2, { action })]
  expect((await part(episode('Hi', 'a'), episode('Hello', 'b'))).parting).toMatchObject({
    by: 'action',
    left: { sequence: 2 },
  })
  expect(await part(episode('Hi', 'a'), episode('Hello', 'a'))).toEqual({
    same_actions: 1,
    parting: { by: 'answer', left: { sequence: 1, label: 'Hi' }, right: { sequence: 1, label: 'Hello' } },
  })
})

it("counts a subagent's actions, and the step that ends it only as its parent's call", async () => {
  const episode = (action: string) => [
    callAt(1, { tool_calls: [tool('delegate', '')] }),
    stepAt(2, { action, parent: 1 }),
    stepAt(3, { action: 'delegate' }),
  ]
  expect(await part(episode('a'), episode('a'))).toEqual({ same_actions: 2, parting: null })
  expect((await part(episode('a'), episode('b'))).parting?.right).toEqual({ sequence: 2, label: 'b {}' })
})

it('parts at the end of the common start, whether actions are steps or tool calls, and either way round', async () => {
  const actions = fc.array(fc.constantFrom('a', 'b'), { maxLength: 6 })
  await fc.assert(
    fc.asyncProperty(actions, actions, async (ours, theirs) => {
      let same = 0
      while (same < ours.length && ours[same] === theirs[same]) same++
      const found = await part(steps(ours), called(theirs))
      expect(found.same_actions).toBe(same)
      expect(found.parting?.left?.sequence).toBe(same < ours.length ? same + 1 : undefined)
      expect(found.parting?.right?.sequence).toBe(same < theirs.length ? 2 * same + 1 : undefined)
      expect((await part(called(theirs), steps(ours))).parting?.left).toEqual(found.parting?.right)
    }),
    { seed: 7 },
  )
})
