import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { defineEnvironment, defineEval, type GivenTask, readTasks, z } from 'trialbook'

/** Always opens door 1, and prices nothing itself. */
async function startSimulatedModel() {
  const call = { id: 'call_1', type: 'function', function: { name: 'open', arguments: '{"door":1}' } }
  const reply = {
    choices: [{ message: { tool_calls: [call] }, finish_reason: 'tool_calls' }],
    usage: { prompt_tokens: 120, completion_tokens: 8, prompt_tokens_details: { cached_tokens: 20 } },
  }
  const server = createServer((_request, response) => response.end(JSON.stringify(reply)))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` }
}

const environment = defineEnvironment({
  setup: (task: GivenTask<string, number>) => ({ prize: task.expected, won: false }),
  reset: (_state, task) => ({ observation: task.input }),
  actions: {
    open: {
      description: 'Open a door.',
      arguments: z.object({ door: z.int() }),
      run({ door }, state) {
        state.won = door === state.prize
        return { observation: state.won ? 'A prize.' : 'Empty.', reward: Number(state.won), terminated: true }
      },
    },
  },
})

const simulatedModel = {
  model: 'openai/sim-first',
  endpoint: ({ url }) => url,
  prices: { input: 1, output: 4 },
  simulated: true,
}

export default defineEval({
  name: 'Doors',
  environment,
  tasks: readTasks('./doors.csv', {
    columns: { name: z.string(), hint: z.string(), door: z.number(), tags: z.array(z.string()) },
    task: ({ name, hint, door, tags }) => ({ name, input: hint, expected: door, tags }),
  }),
  setup: startSimulatedModel,
  teardown: ({ server }) => void server.close(),
  agents: [
    { name: 'sim-first', ...simulatedModel },
    {
      name: 'asks-twice',
      ...simulatedModel,
      // A long message under a system prompt that changes, which the second record holds as `repeats`.
      async harness({ agent, environment }) {
        const rules = { role: 'user', content: 'Open one door. '.repeat(700) }
        const question = { role: 'user', content: 'Which?' }
        for (const content of ['Think.', 'Think again.'])
          await agent.complete({ messages: [{ role: 'system', content }, rules, question] })
        await environment.step('open', { door: 1 })
        return { output: 'Door 1' }
      },
    },
    {
      name: 'reader',
      modelFree: true,
      async harness({ environment, artifactsDirectory }) {
        const door = Number(/\d/.exec(String(environment.observation))?.[0])
        if (!door) throw 'The hint names no door.'
        writeFileSync(join(artifactsDirectory, 'choice.txt'), `Door ${door}`)
        await environment.step('open', { door })
        return { output: `Door ${door}` }
      },
    },
  ],
  verifiers: [
    { name: 'won', check: ({ state }) => state.won },
    { name: 'luck', weight: 0, check: ({ state }) => ({ labels: state.won ? ['lucky'] : [] }) },
    {
      // Its capital puts it before "Which is better?" whether a database sorts by language or by bytes.
      name: 'Care',
      human: 'Was the choice sensible?',
      onlyTagged: 'graded',
      criteria: [{ name: 'sense', description: 'It follows the hint.', range: [1, 5] }],
    },
  ],
})
