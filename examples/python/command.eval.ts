// It needs python3, and no key:   npx trialbook run examples/python/command.eval.ts
// For a real model, name it below, and remove `endpoint`, `prices` and `simulated`.
import { commandHarness, defineEval } from 'trialbook'
import { wordle } from '../wordle/environment'
import { startSimulatedEndpoint } from '../wordle/simulated-endpoint'
import { gameResult } from '../wordle/verifiers'

export default defineEval({
  name: 'Wordle in Python',
  environment: wordle,
  tasks: ['plant', 'ocean', 'tiger', 'frost'].map((word) => ({ name: word, expected: word })),

  setup: startSimulatedEndpoint,
  teardown: (endpoint) => endpoint.close(),

  agents: [
    {
      name: 'python-command',
      harness: commandHarness({ command: ['python3', 'agent.py'] }),
      // This model is a small program, and its prices are made up.
      model: 'openai/sim-large',
      endpoint: ({ url }) => url,
      prices: { input: 5, cachedInput: 0.5, output: 25 },
      simulated: true,
    },
  ],

  verifiers: [gameResult],
})
