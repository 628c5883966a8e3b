// All simulated, with no key:      npx trialbook run examples/support/support.eval.ts
// A real Agent, simulated judge:   npx trialbook run examples/support/support.eval.ts --model openai/NAME
// A real judge too:                put SUPPORT_JUDGE=openai/NAME before that command
import { defineEval, readTasks, z } from 'trialbook'
import { INSTRUCTIONS, queueSchema } from './desk'
import { openSimulatedDesk } from './simulated-desk'
import { houseRules, readyToSend, replyQuality, rightQueue } from './verifiers'

export default defineEval({
  name: 'Support',
  instructions: INSTRUCTIONS,

  // The queue is the answer key, so no Agent sees it.
  tasks: readTasks('./tickets.csv', {
    columns: {
      ticket: z.string(),
      queue: queueSchema,
      customer: z.string(),
      message: z.string(),
      tags: z.array(z.string()).default([]),
    },
    task: ({ ticket, queue, tags, ...input }) => ({ name: ticket, input, expected: queue, tags }),
  }),

  setup: openSimulatedDesk,
  teardown: ({ server }) => void server.close(),

  // These models are small programs, and their prices are made up.
  agents: [
    {
      name: 'sim-careful',
      model: 'openai/sim-careful',
      endpoint: ({ url }) => url,
      prices: { input: 3, output: 15 },
      simulated: true,
    },
    {
      name: 'sim-hasty',
      model: 'openai/sim-hasty',
      endpoint: ({ url }) => url,
      prices: { input: 0.25, output: 1 },
      simulated: true,
    },
  ],

  verifiers: [rightQueue, houseRules, replyQuality, readyToSend],
})
