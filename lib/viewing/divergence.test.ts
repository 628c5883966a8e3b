import fc from 'fast-check'
import { expect, it } from 'vitest'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { callAt, stepAt } from '@/test/compose/episode'
import { findDivergences } from './divergence'

const episodeOf = (records: EpisodeRecord[], picture = 'sha256:1') => ({
  records,
  artifactDigests: new Map([['1.png', picture]]),
})
const contrast = (left: EpisodeRecord[], right: EpisodeRecord[]) =>
  findDivergences(episodeOf(left), episodeOf(right))
async function part(left: EpisodeRecord[], right: EpisodeRecord[]) {
  const { same_actions, divergences } = await contrast(left, right)
  return { same_actions, divergence: divergences[0] ?? null }
}
/** The kind of each divergence, and its record on the right. */
const placesOf = async (left: EpisodeRecord[], right: EpisodeRecord[]) =>
  (await contrast(left, right)).divergences.map(({ by, right }) => [by, right?.sequence])
const tool = (name: string, text: string) => ({
  id: name,
  type: 'function' as const,
  function: { name, arguments: text },
})
const steps = (actions: string[]) =>
  actions.map((action, index) => stepAt(index + 1, { action, observation: 'ok' }))
const called = (actions: string[]) =>
  actions.flatMap((action, index) => [
    callAt(2 * index + 1, { tool_calls: [tool(action, '{}')] }),
    stepAt(2 * index + 2, { action, observation: 'ok' }),
  ])

it('sets aside the spacing and key order of arguments, but not the last digit of a long integer', async () => {
  const call = (text: string) => [
    callAt(1, { tool_calls: [tool('go', text)] }),
    stepAt(2, { observation: 'Room 1.' }),
  ]
  const step = [stepAt(1, { action: 'go', arguments: { a: 1, b: { c: 2, d: 3 } } })]
  expect(await part(call('{ "b": {"d":3,"c":2}, "a": 1.0 }'), step)).toEqual({
    same_actions: 1,
    divergence: null,
  })
  expect(
    (await part(call('{"id":123456789012345678}'), call('{"id":123456789012345679}'))).divergence?.by,
  ).toBe('action')
  expect((await part(call('{"a":'), call('{"b":'))).divergence?.left?.label).toBe('go {"a":')
})

it('prefers a later action to an earlier difference of wording', async () => {
  const episode = (text: string, action: string) => [callAt(1, { text }), stepAt(2, { action })]
  expect((await part(episode('Hi', 'a'), episode('Hello', 'b'))).divergence).toMatchObject({
    by: 'action',
    left: { sequence: 2 },
  })
  expect(await part(episode('Hi', 'a'), episode('Hello', 'a'))).toMatchObject({
    same_actions: 1,
    divergence: { by: 'answer', left: { sequence: 1, label: 'Hi' }, right: { sequence: 1, label: 'Hello' } },
  })
})

it("counts a subagent's actions, and the step that ends it only as its parent's call", async () => {
  const episode = (action: string) => [
    callAt(1, { tool_calls: [tool('delegate', '')] }),
    stepAt(2, { action, parent: 1 }),
    stepAt(3, { action: 'delegate' }),
  ]
  expect(await part(episode('a'), episode('a'))).toEqual({ same_actions: 2, divergence: null })
  expect((await part(episode('a'), episode('b'))).divergence?.right).toEqual({
    sequence: 2,
    label: 'b {}',
    line: null,
  })
})

it('parts at the end of the common start, whether actions are steps or tool calls, and either way round', async () => {
  const actions = fc.array(fc.constantFrom('a', 'b'), { maxLength: 6 })
  await fc.assert(
    fc.asyncProperty(actions, actions, async (ours, theirs) => {
      let same = 0
      while (same < ours.length && ours[same] === theirs[same]) same++
      const found = await part(steps(ours), called(theirs))
      expect(found.same_actions).toBe(same)
      expect(found.divergence?.left?.sequence).toBe(same < ours.length ? same + 1 : undefined)
      expect(found.divergence?.right?.sequence).toBe(same < theirs.length ? 2 * same + 1 : undefined)
      expect((await part(called(theirs), steps(ours))).divergence?.left).toEqual(found.divergence?.right)
    }),
    { seed: 7 },
  )
})

it.each([{ observation: 'Disk full.' }, { error: 'Disk full.' }, { observation: 'ok ' }])(
  'parts where the same action gets %o, and names a later action that differs too',
  async (result) => {
    const broken = (actions: string[]) =>
      steps(actions).map((step) => (step.sequence === 2 ? { ...step, ...result } : step))
    expect(await placesOf(steps(['a', 'b']), broken(['a', 'b']))).toEqual([['result', 2]])
    expect(await placesOf(steps(['a', 'b', 'c', 'd']), broken(['a', 'b', 'c', 'x']))).toEqual([
      ['result', 2],
      ['action', 4],
    ])
    expect(await placesOf(steps(['a', 'b']), broken(['a', 'x']))).toEqual([['action', 2]])
  },
)

it('finds the result of a tool that the Harness ran itself, whatever the id of its call', async () => {
  const episode = (content: string, tool_call_id: string) => [
    callAt(1, { tool_calls: [tool('save', '{}')] }),
    callAt(2, { messages: [{ role: 'tool', tool_call_id, content }] }),
  ]
  expect(await placesOf(episode('Saved.', 'x'), episode('Saved.', 'y'))).toEqual([])
  expect(await placesOf(episode('Saved.', 'x'), episode('Failed.', 'x'))).toEqual([['result', 2]])
})

it('parts at a first observation, and at a call that only one side carried out', async () => {
  const reset = (observation: string) => [
    { ...stepAt(1, { observation }), kind: 'environment.reset' as const },
  ]
  expect(await placesOf(reset('Left.'), reset('Right.'))).toEqual([['first_observation', 1]])
  expect(await placesOf(called(['a']).slice(0, 1), called(['a']))).toEqual([['result', 2]])
})

it('compares pictures by their bytes, not by their paths', async () => {
  const records = [stepAt(1, { observation: [{ type: 'image', artifact: '1.png' }] })]
  const { divergences } = await findDivergences(episodeOf(records), episodeOf(records, 'sha256:2'))
  expect(divergences).toMatchObject([{ by: 'result' }])
})

it('parts at a prompt or a list of tools when nothing else differs, and otherwise names it second', async () => {
  const episode = (content: string, action = 'a', tools = ['a', 'b']) => [
    callAt(1, { messages: [{ role: 'system', content }], tools }),
    stepAt(2, { action }),
  ]
  expect(await placesOf(episode('Be brief.'), episode('Be kind.'))).toEqual([['prompt', 1]])
  expect(await placesOf(episode('Go.'), episode('Go.', 'a', ['a']))).toEqual([['prompt', 1]])
  expect(await placesOf(episode('Go.'), episode('Go.', 'a', ['b', 'a']))).toEqual([])
  expect(await placesOf(episode('Be brief.'), episode('Be kind.', 'b'))).toEqual([
    ['action', 2],
    ['prompt', 1],
  ])
})

it('labels a long action by the line that differs', async () => {
  const save = (last: string) => [
    stepAt(1, { action: 'save', arguments: { text: 'the same\n'.repeat(61) + last } }),
  ]
  expect((await part(save('good'), save('bad'))).divergence?.right?.label).toBe('save text, line 62: bad')
})
