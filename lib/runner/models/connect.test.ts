import { once } from 'node:events'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { millisecondsBetween } from '@/lib/domain/trial/execution'
import { MOCK_KEY, mockModels, refuses, says } from '@/test/mocks/model'
import { runEval } from '@/test/run-eval'
import { connectModel } from './connect'

function textOfFolder(directory: string) {
  const files = readdirSync(directory, { recursive: true }).map((path) => join(directory, String(path)))
  return files
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, 'utf8'))
    .join()
}

async function ask(settings: Parameters<typeof connectModel>[0]) {
  const model = await connectModel(settings, undefined)
  return model.call({ messages: [{ role: 'user', content: 'Hello?' }] }, new AbortController().signal)
}

test('usage is read from the raw body, and what it leaves out is null', async () => {
  const usage = {
    prompt_tokens: 17_903,
    completion_tokens: 10,
    prompt_tokens_details: { cached_tokens: 17_817 },
  }
  await mockModels({ cached: [says('Hi', { usage })], bare: [says('Hi', {})] })
  const prices = { input: 2, cachedInput: 1, output: 10 }

  const cached = await ask({ model: 'openai/cached', prices })
  expect(cached.usage).toMatchObject({ input_tokens: 17_903, cached_input_tokens: 17_817, cost_usd: null })
  expect(cached.estimatedCostUsd).toBeCloseTo((86 * 2 + 17_817 + 100) / 1e6, 9)
  const bare = await ask({ model: 'openai/bare', prices })
  expect([...Object.values(bare.usage), bare.estimatedCostUsd]).toEqual(Array(6).fill(null))
})

test('the price list estimates the model that answered, and no model that it lacks', async () => {
  const usage = { prompt_tokens: 1_000_000, completion_tokens: 0 }
  await mockModels({ listed: [says('Hi', { usage, model: 'gpt-4o-mini' })], unlisted: [says('Hi')] })
  expect((await ask({ model: 'openai/listed' })).estimatedCostUsd).toBeCloseTo(0.15)
  expect((await ask({ model: 'openai/unlisted' })).estimatedCostUsd).toBeNull()
})

test("an Agent's own endpoint is not sent the provider's key", async () => {
  const { url, requests } = await mockModels({ m: [says('Hi')] })
  await ask({ model: 'openai/m' })
  await ask({ model: 'openai/m', endpoint: url })
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${MOCK_KEY}`, undefined])
})

test('a silent endpoint times out, and an error sent with status 200 is still an error', async () => {
  await mockModels({ silent: [null], gateway: [{ body: { error: { message: 'Slow down', code: 429 } } }] })
  await expect(ask({ model: 'openai/silent', timeoutSeconds: 0.1 })).rejects.toMatchObject({
    code: 'timeout',
  })
  await expect(ask({ model: 'openai/gateway' })).rejects.toMatchObject({ code: 'rate_limited' })
})

test('a refusal carries the wait that its headers ask for', async () => {
  await mockModels({ m: [{ ...refuses(429), headers: { 'retry-after': '1', 'retry-after-ms': '20' } }] })
  await expect(ask({ model: 'openai/m' })).rejects.toMatchObject({ retryAfterMs: 20 })
})

test('a call is tried three times, and then the Trial gets a new execution', async () => {
  await mockModels({
    blip: [refuses(429, 'Wait.', '1'), says('Hi')],
    outage: [refuses(503), refuses(503), refuses(503), says('Hi')],
    down: [refuses(500)],
    invalid: [refuses(400)],
  })
  const models = ['blip', 'outage', 'down', 'invalid'].map((name) => `openai/${name}`)
  const { trialOf } = await runEval('limits: { turns: 1 }', { overrides: { models } })

  const blip = trialOf('openai/blip')
  expect(blip).toMatchObject({ codes: [null], stop_reason: 'agent_response' })
  expect(blip.records[1]).toMatchObject({ http_status: 429, error: expect.stringContaining('Wait.') })
  const [before, after] = blip.receipt!.phases.filter(({ name }) => name === 'agent_execution')
  expect(millisecondsBetween(before.completed_at, after.started_at)).toBeGreaterThanOrEqual(990)
  expect(trialOf('openai/outage')).toMatchObject({ codes: ['provider_unavailable', null], score: 1 })
  expect(trialOf('openai/down')).toMatchObject({
    outcome: 'infrastructure_error',
    usage: { agent: { calls: 9 } },
  })
  expect(trialOf('openai/invalid')).toMatchObject({
    codes: ['invalid_request'],
    usage: { agent: { calls: 1 } },
  })
})

test('a new execution waits for the Retry-After that ended the last one', async () => {
  const { requests } = await mockModels({
    m: [refuses(503), refuses(503), refuses(503, 'Down.', '2'), says('Hi')],
  })
  const { trialOf } = await runEval('limits: { seconds: 1.8 }', { overrides: { models: ['openai/m'] } })
  expect(requests[3].at - requests[2].at).toBeGreaterThanOrEqual(1_990)
  expect(trialOf('openai/m')).toMatchObject({
    codes: ['provider_unavailable', null],
    stop_reason: 'agent_response',
  })
})

test('a reply that trickles for ever times out', async () => {
  const server = createServer((_request, response) => {
    const drip = setInterval(() => response.write(' '), 10)
    response.on('close', () => clearInterval(drip))
  })
  onTestFinished(() => void server.close())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  await expect(ask({ model: 'openai/m', endpoint, timeoutSeconds: 0.2 })).rejects.toMatchObject({
    code: 'timeout',
  })
})

test('a refused key stops the Job, names its variable, and is stored nowhere', async () => {
  const { requests } = await mockModels({ m: [refuses(401, `Incorrect key: ${MOCK_KEY}`)] })
  const { report, directory } = await runEval('attempts: 3, concurrency: 1', {
    overrides: { models: ['openai/m'] },
  })

  expect(requests).toHaveLength(1)
  expect(report).toMatchObject({ status: 'failed', ending_reason: expect.stringContaining('OPENAI_API_KEY') })
  expect(report.trials.map(({ status }) => status)).toEqual(['failed', 'cancelled', 'cancelled'])
  expect(textOfFolder(directory)).toContain('Incorrect key: [key removed]')
  expect(textOfFolder(directory)).not.toContain(MOCK_KEY)
})

test('a key that an Agent comes across is seen by its Verifiers, and stored nowhere', async () => {
  await mockModels({ m: [says(`It is ${MOCK_KEY}`)] })
  const { trialOf, directory } = await runEval(`
    environment: { setup: () => ({ ...process.env }), reset: (env) => ({ observation: env.OPENAI_API_KEY }),
      snapshot: (env) => ({ [env.OPENAI_API_KEY]: true }), actions: {} },
    agents: [{ name: 'a', model: 'openai/m' }],
    verifiers: [
      { name: 'discreet', check: ({ output }) => ({ score: !output.includes(process.env.OPENAI_API_KEY), feedback: output }) },
      { name: 'judged', judge: 'Grade it.', model: 'openai/m', criteria: [{ name: 'c', description: 'Good' }] },
    ]`)
  expect(trialOf('a').result).toMatchObject({
    output: 'It is [key removed]',
    verifier_results: [{ score: 0, feedback: 'It is [key removed]' }, { score: null }],
  })
  expect(textOfFolder(directory)).not.toContain(MOCK_KEY)
})
