// A Python service talks to a simulated customer, with no key:   npx trialbook run examples/python/service.eval.ts
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { conversationEnvironment, defineEval, httpHarness, z } from 'trialbook'
import { startSimulatedCustomer } from './simulated-customer'

interface Running {
  serviceUrl: string
  customerUrl: string
  stop(): void
}

/** Your own service would be running already, and need only its `url`. */
async function start(): Promise<Running> {
  const script = fileURLToPath(new URL('./service.py', import.meta.url))
  const python = spawn('python3', [script], { stdio: ['ignore', 'pipe', 'inherit'] })
  await once(python, 'spawn')
  const [serviceUrl] = (await once(createInterface(python.stdout), 'line')) as [string]
  const customer = await startSimulatedCustomer()
  function stop(): void {
    python.kill()
    customer.server.close()
  }
  return { serviceUrl, customerUrl: customer.url, stop }
}

const DAYS_AGO: Record<string, number> = { 'A-101': 3, 'B-202': 95, 'C-303': 12 }
const orderSchema = z.object({ order: z.string() })

export default defineEval({
  name: 'Refunds',
  // The input is the customer's brief, and `expected` lists the orders to refund. The Agent sees neither.
  tasks: [
    { name: 'recent', input: 'Your kettle broke. The order is A-101.', expected: ['A-101'] },
    { name: 'too-old', input: 'Your lamp broke. The order is B-202.', expected: [] },
    { name: 'misread', input: 'Your fan broke. You first say C-808, but it is C-303.', expected: ['C-303'] },
  ],

  setup: start,
  teardown: ({ stop }) => stop(),

  environment: conversationEnvironment({
    instructions: 'You work at a refund desk. Refund only the orders of the last 30 days.',
    customer: {
      model: 'openai/sim-customer',
      endpoint: ({ customerUrl }: Running) => customerUrl,
      prices: { input: 1, output: 4 },
      simulated: true,
    },
    setup: () => ({ refunded: [] as string[] }),
    actions: {
      look_up: {
        description: 'Find out how old an order is.',
        arguments: orderSchema,
        run: ({ order }) => ({ observation: { order, days_ago: DAYS_AGO[order] } }),
      },
      refund: {
        description: 'Refund an order.',
        arguments: orderSchema,
        run({ order }, { refunded }) {
          refunded.push(order)
          return { observation: { order, refunded: true } }
        },
      },
    },
  }),

  agents: [
    {
      name: 'python-service',
      modelFree: true,
      harness: httpHarness({ url: ({ serviceUrl }: Running) => serviceUrl }),
    },
  ],

  verifiers: [
    {
      name: 'right-refunds',
      check: ({ state, task }) => state.world.refunded.join() === task.expected.join(),
    },
    { name: 'seen-through', check: ({ terminated }) => terminated === true },
  ],
})
