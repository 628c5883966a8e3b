import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { STOP_REASONS } from '@/lib/sdk'
import { playHarness } from '@/test/play-harness'

test.each(STOP_REASONS)('a Harness may report the stop reason %s', async (stop_reason) => {
  const metadata = { stop_reason, terminated: true, truncated: false, turns: 4, total_reward: 1.5 }
  const { result } = await playHarness(() => ({ metadata }))
  expect(result).toMatchObject({
    stop_reason,
    terminated: true,
    truncated: false,
    turns: 4,
    step_reward_total: 1.5,
  })
})

test('what was recorded wins over what the Harness says', async () => {
  const { result } = await playHarness(async ({ environment }) => {
    await environment.step('add', { by: 3 })
    return { metadata: { terminated: false, turns: 9, total_reward: 100 } }
  })
  expect(result).toMatchObject({ stop_reason: null, terminated: true, turns: 1, step_reward_total: 0.5 })
})

test('a Harness that crashes or never returns has its own stop reason', async () => {
  const crashed = await playHarness(() => Promise.reject(new Error('oops')))
  expect(crashed.result).toMatchObject({ stop_reason: 'error', error_code: 'harness_failed' })
  const hung = await playHarness(() => new Promise(() => {}), { limits: { seconds: 0.01 } })
  expect(hung.result).toMatchObject({ stop_reason: 'harness_timeout', error_code: 'harness_timeout' })
})

test('what could not be read back from the Job folder is never recorded', async () => {
  const deep = JSON.parse('['.repeat(1_001) + ']'.repeat(1_001))
  const { result, records } = await playHarness(async ({ environment }) => {
    await environment.step('add', { by: 1, deep })
    return { output: deep }
  })
  expect(records.at(-1)).toMatchObject({ arguments: { raw: expect.any(String) }, error: expect.any(String) })
  expect(result).toMatchObject({
    error_code: 'harness_failed',
    error_message: expect.stringContaining('limit of 200 levels'),
  })
  expect((await playHarness(() => ({ metadata: { turns: 2 ** 31 } }))).result.turns).toBe(0)
})

test('only observations reach the Harness', async () => {
  const { result, records } = await playHarness(async (context) => {
    const step = await context.environment.step('add', { by: 1 })
    return inspect({ step, context }, { depth: null, showHidden: true, getters: true })
  })
  expect(JSON.stringify(records)).toMatch(/hidden-info.*hidden-view.*reward/)
  expect(result.output).toContain('step: { observation: 1, error: null }')
  expect(result.output).not.toMatch(/hidden-|reward/)
})
