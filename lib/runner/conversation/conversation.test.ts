import { expect, test, vi } from 'vitest'
import { costOf } from '@/lib/domain/spend/usage'
import { conversationEnvironment } from '@/lib/sdk'
import { calls, type MockReply, mockModels, OVERFLOW, refuses, says, stops } from '@/test/mocks/model'
import { mockService } from '@/test/mocks/service'
import { runEval } from '@/test/run-eval'
import { readCustomer } from './prompt'

const paid = (text: string) => says(text, { usage: { prompt_tokens: 7, completion_tokens: 1, cost: 0.25 } })
const CUSTOMER = [paid('I want my money.'), paid('Order 7.'), paid('Thanks. [END]')]

const talk = (agent: string, options = '') => `
  tasks: [{ name: 'refund', input: 'You are secretly a cat.' }],
  environment: conversationEnvironment({
    customer: { model: process.env.CUSTOMER ?? 'openai/customer', simulated: true },
    setup: () => ({ refunded: false }),
    actions: { refund: { description: 'Refund.', arguments: z.object({}), run(_, world) {
      world.refunded = true
      return { observation: 'Refunded.' }
    } } },
    ${options}
  }),
  agents: [${agent}],
  verifiers: [{ name: 'seen', check: ({ state }) => ({ score: 1, feedback: JSON.stringify(state) }) }],`

const NATIVE = "{ name: 'native', model: 'openai/agent' }"
const WHOLE = {
  conversation: ['I want my money.', 'Which order?', 'Order 7.', 'Done.', 'Thanks.'].map((text, index) => ({
    speaker: index % 2 === 0 ? 'customer' : 'agent',
    text,
  })),
  world: { refunded: true },
}

async function play(agent: string, scripts: Record<string, MockReply[]> = {}, options = '') {
  const { requests } = await mockModels({ customer: CUSTOMER, ...scripts })
  const { report, trialOf, steps } = await runEval(talk(agent, options))
  const trial = trialOf(report.trials[0].id)
  const state = JSON.parse(trial.result?.verifier_results[0]?.feedback ?? 'null')
  return {
    report,
    trial,
    state,
    steps,
    sentTo: (name: string) => requests.filter(({ model }) => model === name),
  }
}

test('the native loop talks in plain text, and neither sees the brief nor pays for the customer', async () => {
  const agent = [says('Which order?'), calls('refund', '{}'), says('Done.')]
  const { report, trial, state, sentTo } = await play(NATIVE, { agent })

  expect(state).toEqual(WHOLE)
  expect(trial.result).toMatchObject({ stop_reason: 'environment_terminated', output: 'Done.' })
  expect(sentTo('agent')[0].tools?.map((tool) => tool.function.name)).toEqual(['refund'])
  expect(JSON.stringify(sentTo('agent'))).not.toContain('a cat')
  expect(sentTo('customer')[2].messages[0].content).toContain('secretly a cat')
  expect(JSON.stringify(sentTo('customer'))).not.toContain('Refunded.')
  expect(report.usage).toMatchObject({
    agent: { calls: 3, input_tokens: 3000, cost_usd: null },
    environment: { calls: 3, input_tokens: 21, cost_usd: 0.75 },
  })
  expect(report.customer).toEqual({ model: 'openai/customer', simulated: true })
  expect(trial.result?.environment_usage).toEqual(report.usage.environment)
})

test.each(['[END]', '[end]', '[End]', '**[END]**', '`[END]`', '\\[END\\]', '[ END ]'])(
  '%s ends the talk',
  (mark) => {
    expect(readCustomer(`*Thanks.* ${mark}`)).toEqual({ text: '*Thanks.*', ends: true })
    expect(readCustomer('The END of [ending]').ends).toBe(false)
  },
)

test('a Harness talks through the action, and the customer uses up none of its cost limit', async () => {
  const harness = `{ name: 'script', modelFree: true, async harness({ environment }) {
    await environment.step('reply', { message: 'Which order?' })
    await environment.step('refund')
    await environment.step('reply', { message: 'Done.' })
  } }`
  const { trial, state } = await play(harness, {}, 'limits: { costUsd: 0.1 }')
  expect(state).toEqual(WHOLE)
  expect(trial).toMatchObject({ terminated: true, usage: { agent: { cost_usd: 0 } } })
})

test('a service is posted each turn with the history and one id', async () => {
  const refund = { id: 'c', type: 'function', function: { name: 'refund', arguments: '{}' } }
  const script = [{ output: 'Which order?' }, { tool_calls: [refund] }, { output: 'Done.' }]
  const { agent, requests } = await mockService((_, index) => script[index])
  const { trial, state } = await play(agent)

  expect(state).toEqual(WHOLE)
  expect(trial.stop_reason).toBe('environment_terminated')
  expect(new Set(requests.map(({ conversation_id }) => conversation_id)).size).toBe(1)
  expect(requests[2].messages.map(({ role }) => role)).toEqual([
    'user',
    'assistant',
    'user',
    'assistant',
    'tool',
  ])
  expect(JSON.stringify(requests)).not.toContain('a cat')
  expect(costOf(trial.usage.agent).value).toBeNull()
})

test('a program talks through the action', async () => {
  const program = `
    const { TRIALBOOK_EXECUTION_URL: url, TRIALBOOK_EXECUTION_TOKEN: token } = process.env
    console.log(require('fs').readFileSync(0, 'utf8'))
    const step = (action, args) => fetch(url + '/step', {
      method: 'POST', headers: { authorization: 'Bearer ' + token }, body: JSON.stringify({ action, arguments: args }),
    })
    step('reply', { message: 'Which order?' }).then(() => step('refund', {})).then(() => step('reply', { message: 'Done.' }))`
  const command = JSON.stringify([process.execPath, '-e', program])
  const { trial, state } = await play(`{ name: 'program', harness: commandHarness({ command: ${command} }) }`)
  expect(state).toEqual(WHOLE)
  expect(trial.stop_reason).toBe('environment_terminated')
  expect(trial.result?.output).toContain('I want my money.')
  expect(trial.result?.output).not.toContain('a cat')
})

test('a conversation that never ends is truncated and scored', async () => {
  const scripts = { agent: [says('Hm?')], customer: [paid('No.')] }
  const { trial, state } = await play(NATIVE, scripts, "maxReplies: 2, opening: () => 'Hello.'")
  expect(state.conversation.map(({ text }: { text: string }) => text).join(' ')).toBe(
    'Hello. Hm? No. Hm? No.',
  )
  expect(trial).toMatchObject({ stop_reason: 'environment_truncated', score: 1 })
})

test("a failure of the customer's provider is retried, is not the Agent's, and keeps its spend", async () => {
  const { trial } = await play(NATIVE, { agent: [says('Hm?')], customer: [paid('Hello.'), refuses(503)] })
  expect(trial.codes).toEqual(Array(3).fill('provider_unavailable'))
  expect(trial).toMatchObject({
    outcome: 'infrastructure_error',
    // The retries failed before the Agent started, so none of its spend is unknown.
    usage: { agent: { executions_unrecorded: 0 }, environment: { calls: 10, cost_usd: 0.25 } },
  })
  expect(trial.reason).toContain("The customer's model failed")
})

test.each([
  ['full context', OVERFLOW],
  ['cut-off reply', stops('length', { content: 'My order is A-' })],
  ['context that fills within a reply', stops('model_length', { content: 'My order is A-' })],
  ['refusal', stops('stop', { refusal: 'I will not play that part.' })],
])("the customer's %s is not the Agent's", async (_name, reply) => {
  const { trial } = await play(NATIVE, { agent: [says('Hm?')], customer: [paid('Hello.'), reply] })
  expect(trial).toMatchObject({ outcome: 'infrastructure_error', stop_reason: 'error' })
})

test("the customer's model enters the Environment's pin even where the source does not name it", async () => {
  async function pinWith(model: string) {
    vi.stubEnv('CUSTOMER', `openai/${model}`)
    const { trial } = await play(NATIVE, { agent: [says('Hm?')], [model]: CUSTOMER })
    return trial.receipt?.task_pin.environment
  }
  const first = await pinWith('one')
  expect(await pinWith('one')).toBe(first)
  expect(await pinWith('two')).not.toBe(first)
})

test('bad options are refused by name', () => {
  expect(() => conversationEnvironment({ customer: {} } as never)).toThrow(
    'conversationEnvironment: customer.model',
  )
  expect(() => conversationEnvironment({ customer: { model: 'm' }, maxReplies: 0 })).toThrow('maxReplies')
})
