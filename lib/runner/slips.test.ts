import { expect, it, onTestFinished, vi } from 'vitest'
import { type Environment, type Harness, runJob } from '@/lib/sdk'
import { mockModels, says } from '@/test/mocks/model'
import { playHarness } from '@/test/play-harness'
import { temporaryFolder } from '@/test/temporary-folder'
import { routeModel } from './models/providers'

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

it('says that a key in .env is not read', () => {
  const folder = process.cwd()
  process.chdir(temporaryFolder({ '.env': 'UNSET_KEY=1' }))
  onTestFinished(() => process.chdir(folder))
  expect(() => routeModel({ model: 'openai/any', keyVariable: 'UNSET_KEY' }, null)).toThrow(
    '.env file is not read',
  )
})

it('points at the name and the base URL when a model is not found', async () => {
  await mockModels(() => ({ status: 404, body: { error: 'No route' } }))
  const { result } = await playHarness(async ({ agent }) => (await agent.complete({ messages })).text, {
    model: 'openai/any',
  })
  expect(result.error_message).toMatch(/HTTP 404: No route .*base URL/)
})
