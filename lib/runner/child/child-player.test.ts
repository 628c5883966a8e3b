import { expect, test } from 'vitest'
import { gradeFor } from '@/test/mocks/judge'
import { mockModels, says } from '@/test/mocks/model'
import { runEval } from '@/test/run-eval'

const BYSTANDER = `{ name: 'bystander', harness: () => new Promise((resolve) => setTimeout(resolve, 2000, 'Hi')) }`

test.each([
  ['exits', 'process.exit(3)', 'harness_failed'],
  ['leaves a rejection unhandled', `void Promise.reject(new Error('stray'))`, 'harness_failed'],
  ['spins', 'for (;;);', 'harness_timeout'],
])('when a Harness %s, only its Trial is blamed, and its cost is kept', async (_name, code, errorCode) => {
  await mockModels({ m: [says('Hi')] })
  const { trialOf } = await runEval(
    `limits: { seconds: 4 }, agents: [${BYSTANDER}, { name: 'culprit', model: 'openai/m', async harness({ agent }) {
      await agent.complete({ messages: [] })
      ${code}
    } }]`,
    { overrides: { retries: 0 } },
  )
  expect(trialOf('culprit')).toMatchObject({ codes: ['interrupted', errorCode], outcome: 'agent_failure' })
  expect(trialOf('culprit').usage.agent.input_tokens).toBe(2000)
  expect(trialOf('bystander')).toMatchObject({ codes: ['interrupted', null], score: 1 })
})

test("an Environment or a Verifier that ends the process is not the Agent's failure", async () => {
  const { trialOf } = await runEval(`
    environment: { reset: () => ({ observation: '' }),
      actions: { quit: { description: '', arguments: z.object({}), run: () => process.exit(1) } } },
    verifiers: [{ name: 'quits', check: () => process.exit(0) }],
    agents: [{ name: 'acts', harness: ({ environment }) => environment.step('quit') }, { name: 'idles', harness() {} }]`)
  expect(trialOf('acts').error_code).toBe('environment_failed')
  expect(trialOf('idles').error_code).toBe('verifier_failed')
})

test('a Harness that never returns is given up on, and the child goes on', async () => {
  const { trialOf } = await runEval(`limits: { seconds: 0.2 }, agents: [
    { name: 'hangs', harness: () => new Promise(() => {}) },
    { name: 'listens', harness: ({ signal }) => new Promise((resolve) => (signal.onabort = () => resolve('So far'))) },
  ]`)
  expect(trialOf('hangs')).toMatchObject({ codes: ['harness_timeout'], stop_reason: 'harness_timeout' })
  expect(trialOf('listens')).toMatchObject({
    score: 1,
    stop_reason: 'max_seconds',
    result: { output: 'So far' },
  })
})

test('a Harness that steps, retries or awaits for ever is stopped at its limit', async () => {
  const { trialOf } = await runEval(`limits: { seconds: 0.3 }, concurrency: 1, agents: [
    { name: 'steps', async harness({ environment }) { for (;;) await environment.step('none') } },
    { name: 'retries', async harness({ environment }) { for (;;) await environment.step('none').catch(() => {}) } },
    { name: 'awaits', async harness() { for (;;) await null } },
    { name: 'bystander', harness: () => 'Hi' },
  ]`)
  expect(trialOf('steps')).toMatchObject({ stop_reason: 'max_seconds', outcome: 'scored' })
  expect(trialOf('retries')).toMatchObject({ stop_reason: 'harness_timeout', outcome: 'agent_failure' })
  expect(trialOf('awaits')).toMatchObject({ stop_reason: 'harness_timeout', outcome: 'agent_failure' })
  expect(trialOf('bystander')).toMatchObject({ codes: [null], score: 1 })
})

test('cancelling ends the Trials under way and those to come, and keeps those that finished', async () => {
  await mockModels({ m: [says('Hi'), null] })
  const controller = new AbortController()
  const { report } = await runEval('attempts: 4, concurrency: 2', {
    overrides: { models: ['openai/m'] },
    signal: controller.signal,
    onProgress: ({ type }) => type === 'finished' && controller.abort(),
  })
  expect(report.status).toBe('cancelled')
  expect(report.trials.map(({ status }) => status).sort()).toEqual([
    'cancelled',
    'cancelled',
    'cancelled',
    'succeeded',
  ])
})

test.each([
  [`agents: [{ name: 'a', modle: 'openai/m' }]`, /agents\[0\]: Unrecognized key: "modle"/],
  [`agents: [{ name: 'a', model: 'gpt' }]`, /Write it as openai\/NAME/],
  [`tasks: [{ name: 'a' }, { name: 'a' }]`, /tasks\[1\]\.name: "a" is used twice/],
  [`agents: missing`, /test\.eval\.ts:5 could not be loaded: missing is not defined/],
  [`agents: [`, /test\.eval\.ts:6 has a syntax error.*Unexpected token/],
  [`agents: [${BYSTANDER}], setup() { throw new Error('no server') }`, /setup failed: no server/],
])('a mistake in the eval is explained before a Job is made: %s', async (properties, message) => {
  await expect(runEval(properties)).rejects.toThrow(message)
})

test("when the process is lost during scoring, a judge's spend is kept, or marked as a lower bound", async () => {
  await mockModels((request) => (request.model === 'silent' ? null : says(gradeFor(request) ?? 'Hi')))
  const judge = `judge: 'Grade it.', criteria: [{ name: 'c', description: 'Good' }]`
  const { trialOf } = await runEval(`agents: [{ name: 'a', model: 'openai/m' }], verifiers: [
    { name: 'graded', model: 'openai/m', ${judge} },
    { name: 'fuse', check: () => Boolean(setTimeout(() => process.exit(1), 50)) },
    { name: 'lost', model: 'openai/silent', ${judge} },
  ]`)
  const { codes, usage, result } = trialOf('a')
  expect(codes).toEqual(['interrupted', 'verifier_failed'])
  expect(result!.verifier_results.map(({ score }) => score)).toEqual([1, 1, null])
  expect(result).toMatchObject({ stop_reason: 'agent_response', output: 'Hi', turns: 1 })
  expect(usage.verifiers).toMatchObject({ calls: 2, input_tokens: 2000, executions_unrecorded: 2 })
  expect(usage.agent).toMatchObject({ calls: 2, executions_unrecorded: 0 })
})
