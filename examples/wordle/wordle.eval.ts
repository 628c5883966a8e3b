// Run it as it is, with no key:   npx trialbook run examples/wordle/wordle.eval.ts
// Or on a real model:             npx trialbook run examples/wordle/wordle.eval.ts --model openai/NAME
import { defineEval, type NativeAgent, type Prices } from 'trialbook'
import { wordle } from './environment'
import { type Endpoint, startSimulatedEndpoint } from './simulated-endpoint'
import { solve } from './solver'
import { gameResult, strategy } from './verifiers'

/** These models are small programs, and their prices are made up. */
function simulated(name: string, prices: Prices): NativeAgent<Endpoint> {
  return { name, model: `openai/${name}`, endpoint: ({ url }) => url, prices, simulated: true }
}

export default defineEval({
  name: 'Wordle',
  environment: wordle,

  // The secret is the answer key, so no Agent sees it.
  tasks: [
    { name: 'plant', expected: 'plant', tags: ['common'] },
    { name: 'ocean', expected: 'ocean', tags: ['common', 'reviewed'] },
    { name: 'watch', expected: 'watch', tags: ['many-neighbours'] },
    { name: 'tiger', expected: 'tiger', tags: ['common'] },
    { name: 'sheep', expected: 'sheep', tags: ['double-letter'] },
    { name: 'shave', expected: 'shave', tags: ['many-neighbours', 'reviewed'] },
    { name: 'frost', expected: 'frost', tags: ['common'] },
    { name: 'wound', expected: 'wound', tags: ['many-neighbours'] },
    { name: 'otter', expected: 'otter', tags: ['double-letter', 'reviewed'] },
    { name: 'quilt', expected: 'quilt', tags: ['rare-letter'] },
    { name: 'tight', expected: 'tight', tags: ['many-neighbours', 'double-letter'] },
    { name: 'zebra', expected: 'zebra', tags: ['rare-letter'] },
    { name: 'graze', expected: 'graze', tags: ['many-neighbours', 'rare-letter'] },
    { name: 'voice', expected: 'voice', tags: ['common'] },
  ],
  attempts: 2,
  concurrency: 12,

  setup: startSimulatedEndpoint,
  teardown: (endpoint) => endpoint.close(),

  agents: [
    { name: 'solver', harness: solve, modelFree: true },
    simulated('sim-large', { input: 5, cachedInput: 0.5, output: 25 }),
    simulated('sim-medium', { input: 1, cachedInput: 0.1, output: 5 }),
    simulated('sim-small', { input: 0.2, cachedInput: 0.02, output: 1 }),
  ],

  verifiers: [gameResult, strategy],
})
