import { defineEval } from 'trialbook'

const { BENCH_CALLS, BENCH_CONCURRENCY, BENCH_ENDPOINT } = process.env

export default defineEval({
  concurrency: Number(BENCH_CONCURRENCY),
  tasks: Array.from({ length: Number(BENCH_CALLS) }, (_, index) => ({
    name: `task-${index}`,
    input: `Repeat the number ${index}.`,
  })),
  agents: [{ name: 'echo', model: 'openai/echo', endpoint: BENCH_ENDPOINT, simulated: true }],
  verifiers: [{ name: 'repeats', check: ({ task, output }) => output === task.input }],
})
