import { join } from 'node:path'
import { expect, test } from 'vitest'
import { mockProviders } from '@/test/mocks/providers'
import { runEval } from '@/test/run-eval'

const FOLDER = join(import.meta.dirname, '../../../test/clients')
const CLIENTS = {
  'openai-chat': 'openai-chat',
  'openai-responses': 'openai-responses',
  anthropic: 'anthropic-messages',
  gemini: 'gemini',
  'openai-agents': 'openai-responses',
}
const WAYS = Object.keys(CLIENTS).flatMap((client) => [
  { name: client, client, stream: false },
  { name: `${client} streamed`, client, stream: true },
])
const PRICES = '{ input: 2, cachedInput: 1, output: 10 }'

type Run = Awaited<ReturnType<typeof runEval>>

function expectWholeEpisode({ trialOf }: Run, id: string, question: string, client: string) {
  const { result, records, receipt, agent } = trialOf(id)
  const calls = records.filter((record) => record.kind === 'model.call')
  const [lima, oslo] = calls[0]?.tool_calls ?? []
  const call = (city: string) => ({ function: { name: 'get_weather', arguments: JSON.stringify({ city }) } })
  const answer = `${question} | Sunny in Lima | Sunny in Oslo`
  const told = (of: typeof lima, city: string) => ({
    role: 'tool',
    tool_call_id: of?.id,
    content: expect.stringContaining(`Sunny in ${city}`),
  })

  expect({ agent, result, calls, model: receipt?.model }).toMatchObject({
    agent,
    result: {
      status: 'succeeded',
      output: answer,
      turns: 2,
      usage: {
        calls: 2,
        input_tokens: 2000,
        cached_input_tokens: 800,
        output_tokens: 200,
        estimated_cost_usd: expect.closeTo((1200 * 2 + 800 + 200 * 10) / 1e6, 9),
      },
    },
    calls: [
      {
        messages: [{}, { role: 'user', content: question }],
        tools: ['get_weather'],
        text: 'Let me look.',
        tool_calls: [call('Lima'), call('Oslo')],
        finish_reason: 'tool_calls',
        ...(client !== 'openai-chat' && { reasoning: 'Lima comes first.\n\nOslo comes next.' }),
      },
      {
        messages_offset: 2,
        messages: [
          { role: 'assistant', tool_calls: [{ id: lima?.id }, { id: oslo?.id }] },
          told(lima, 'Lima'),
          told(oslo, 'Oslo'),
        ],
        text: answer,
        finish_reason: 'stop',
      },
    ],
    model: { requested: null, protocol: CLIENTS[client] },
  })
}

test("each official client's calls are recorded in their own Trial, streamed or not", async () => {
  await mockProviders()
  const run = await runEval(`concurrency: 30,
    tasks: ['Rain?', 'Snow?', 'Fog?'].map((input) => ({ name: input, input })),
    agents: await Promise.all(${JSON.stringify(WAYS)}.map(async ({ name, client, stream }) => {
      const { run } = await import(${JSON.stringify(FOLDER)} + '/' + client + '.mjs')
      return { name, prices: ${PRICES}, harness: ({ input }) => run(input, { stream }) }
    }))`)

  expect(run.report.trials).toHaveLength(30)
  for (const { id, task, agent } of run.report.trials) expectWholeEpisode(run, id, task, agent.split(' ')[0])
})

test('as a program, each is forwarded with the real key, which it never holds', async () => {
  const { exchanges } = await mockProviders()
  const run = await runEval(`concurrency: 3,
    agents: ${JSON.stringify(WAYS)}.map(({ name, client, stream }) => {
      const command = [process.execPath, ${JSON.stringify(join(FOLDER, 'main.mjs'))}, client, ...(stream ? ['--stream'] : [])]
      return { name, prices: ${PRICES}, harness: commandHarness({ command }) }
    })`)

  for (const { name, client } of WAYS) expectWholeEpisode(run, name, 'Hello?', client)
  expect(exchanges.map(({ status }) => status)).toEqual(Array(20).fill(200))
})
