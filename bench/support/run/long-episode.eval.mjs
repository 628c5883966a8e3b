import { commandHarness, defineEnvironment, defineEval } from 'trialbook'
import { z } from 'zod'
import { pageOf } from './tasks.mjs'

const { BENCH_CALLS, BENCH_ENDPOINT, BENCH_HARNESS } = process.env

async function changingPrompt({ agent, environment }) {
  const history = [{ role: 'user', content: 'Read the book.' }]
  while (!environment.done) {
    const system = { role: 'system', content: `You have read ${history.length >> 1} pages.` }
    const { message, toolCalls } = await agent.complete({
      messages: [system, ...history],
      tools: environment.tools,
    })
    history.push(message, await environment.answer(toolCalls[0]))
  }
  return { output: 'Done.' }
}

const HARNESSES = {
  'changing-prompt': changingPrompt,
  program: commandHarness({ command: [process.execPath, 'long-loop.mjs', 'proxied'] }),
}

export default defineEval({
  environment: defineEnvironment({
    limits: { turns: Number(BENCH_CALLS) },
    reset: (_state, task) => ({ observation: task.input }),
    actions: {
      read: {
        description: 'Read a page.',
        arguments: z.object({ page: z.int() }),
        run: ({ page }) => ({ observation: pageOf(page) }),
      },
    },
  }),
  tasks: [{ name: 'book', input: 'Read the book.' }],
  agents: [
    {
      name: 'reader',
      model: 'openai/reader',
      endpoint: BENCH_ENDPOINT,
      simulated: true,
      harness: HARNESSES[BENCH_HARNESS],
    },
  ],
  verifiers: [{ name: 'read', check: ({ turns }) => turns === Number(BENCH_CALLS) }],
})
