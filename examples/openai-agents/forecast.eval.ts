import { defineEval } from 'trialbook'
import { ask } from './agent'
import { MADE_UP_PRICES, simulateOpenAi } from './simulated-openai'

export default defineEval({
  tasks: [
    { name: 'lima', input: 'What is the weather in Lima?', expected: 'sunny' },
    { name: 'oslo', input: 'Do I need boots in Oslo?', expected: 'snowy' },
    { name: 'bergen', input: 'Is it wet in bergen?', expected: 'rainy' },
  ],
  // For the real model, set OPENAI_API_KEY, and remove `setup`, `simulated` and `prices`.
  setup: simulateOpenAi,
  agents: [
    { name: 'forecaster', harness: ({ input }) => ask(input), simulated: true, prices: MADE_UP_PRICES },
  ],
  verifiers: [{ name: 'forecast', check: ({ task, output }) => String(output).includes(task.expected) }],
})
