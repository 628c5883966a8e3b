import { expect, it, vi } from 'vitest'
import { episodeRecordSchema } from '@/lib/domain/trial/episode'
import { type Environment, type Eval, type Harness, runJob, z } from '@/lib/sdk'
import { calls, type MockReply, mockModels, says } from '@/test/mocks/model'
import { playHarness } from '@/test/play-harness'

const messages = [{ role: 'user', content: 'Hello?' }]

it.each<[string, Harness]>([
  ['environment.step()', ({ environment }) => void environment.step('add', { by: 3 })],
  ['agent.complete()', ({ agent }) => ({ output: agent.complete({ messages }) })],
])('blames a Harness that does not await %s, in place of scoring it', async (call, harness) => {
  await mockModels(() => says('Hi'))
  const { result } = await playHarness(harness, { model: 'openai/any' })
  expect(result).toMatchObject({
    error_code: 'harness_failed',
    error_message: expect.stringContaining(`without waiting for ${call}. Put \`await\``),
  })
})

it('lets a Harness give up on a call that it raced', async () => {
  const { result } = await playHarness(({ environment }) =>
    Promise.race([environment.step('add', { by: 1 }).then(() => 'stepped'), 'gave up']),
  )
  expect(result).toMatchObject({ status: 'succeeded', output: 'gave up' })
})

async function playIn(parts: Partial<Environment>) {
  const harness = vi.fn(() => 'Done.')
  const environment = { reset: () => ({ observation: 'Go.' }), actions: {}, ...parts }
  const definition = { tasks: [{ name: 'a' }], environment, agents: [{ name: 'mine', harness }] }
  const [trial] = (await runJob(definition, { save: false })).trials
  return { error: trial.error?.message, calls: harness.mock.calls.length }
}

it.each<[string, Partial<Environment>, number]>([
  ['`observation.rooms` is a Promise', { reset: () => ({ observation: { rooms: Promise.resolve([]) } }) }, 0],
  ['`view` must return an object', { view: () => 'Two rooms' }, 0],
  ['`view` is a Promise', { view: async () => ({ kind: 'markdown', markdown: 'Two rooms' }) }, 0],
  ['`state.seen` is a Set', { setup: () => ({ seen: new Set() }) }, 0],
  ['`state.stock` is a Map', { snapshot: () => ({ stock: new Map() }) }, 1],
])('refuses what JSON would empty: %s', async (message, parts, calls) => {
  expect(await playIn(parts)).toEqual({ error: expect.stringContaining(message), calls })
})

it('lets a state hold a Set that its snapshot converts, or that a class keeps', async () => {
  class Client {
    readonly pending = new Set()
  }
  const fine = { error: undefined, calls: 1 }
  expect(await playIn({ setup: () => ({ seen: new Set() }), snapshot: () => ({ seen: [] }) })).toEqual(fine)
  expect(await playIn({ setup: () => ({ client: new Client() }) })).toEqual(fine)
})

it('points at the name and the base URL when a model is not found', async () => {
  await mockModels(() => ({ status: 404, body: { error: 'No route' } }))
  const { result } = await playHarness(async ({ agent }) => (await agent.complete({ messages })).text, {
    model: 'openai/any',
  })
  expect(result.error_message).toMatch(/base URL.*HTTP 404: No route/)
})

it.each([null, 7])('records a step that can be read back from a tool call with the id %s', async (id) => {
  const { records } = await playHarness(({ environment }) =>
    environment.answer({ id, function: { name: 'add', arguments: { by: 1 } } }).then(() => 'Done.'),
  )
  expect(episodeRecordSchema.parse(records[1])).toMatchObject({ action: 'add', observation: 1 })
})

it('keeps the message of a thrown object', async () => {
  const { result } = await playHarness(() => Promise.reject({ status: 500, message: 'upstream down' }))
  expect(result.error_message).toContain('upstream down')
})

it('keeps what a reply cost although it broke off, and does not hold it against the Agent', async () => {
  const broken = { choices: [{ message: {}, finish_reason: 'error' }], usage: { cost: 0.5 } }
  await mockModels({ any: [{ body: broken }, says('Hi', { usage: { cost: 0.25 } })] })
  const ask: Harness = async ({ agent }) => (await agent.complete({ messages })).text
  const { result } = await playHarness(ask, { model: 'openai/any', limits: { costUsd: 0.3 } })
  expect(result).toMatchObject({
    output: 'Hi',
    stop_reason: null,
    usage: { cost_usd: 0.75, calls_missing_cost: 0 },
  })
})

const ACTING = {
  reset: () => ({ observation: 'Go.' }),
  actions: { wait: { description: 'Wait.', arguments: z.object({}), run: () => ({ observation: 'On.' }) } },
}

async function playNative(replies: MockReply[], parts: Partial<Eval> = {}) {
  await mockModels({ any: replies })
  const definition = {
    tasks: [{ name: 'a' }],
    agents: [{ name: 'native', model: 'openai/any' }],
    environment: ACTING,
    ...parts,
  }
  return (await runJob(definition, { save: false })).trials[0]
}

it.each([
  ['{"summary":"Li', 'Lima'],
  ['{"answer":"Cusco"}', { answer: 'Cusco' }],
  ['{}', ''],
])('loses no answer at a finish with %s', async (args, output) => {
  const trial = await playNative([calls('finish', args), calls('finish', '{"summary":"Lima"}')])
  expect(trial).toMatchObject({ output, stopReason: 'agent_finished' })
})

it("keeps the Environment's limit where the eval's is undefined", async () => {
  const parts = { environment: { ...ACTING, limits: { turns: 2 } }, limits: { turns: undefined } }
  expect(
    (await playNative([calls('wait', '{}'), calls('wait', '{}'), says('Done.')], parts)).stopReason,
  ).toBe('max_turns')
})
