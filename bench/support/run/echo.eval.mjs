import { defineEval, readTasks } from 'trialbook'
import { makeTasks } from './tasks.mjs'

const { BENCH_CALLS, BENCH_CONCURRENCY, BENCH_ENDPOINT, BENCH_TASK_FILE } = process.env

export default defineEval({
  concurrency: Number(BENCH_CONCURRENCY),
  tasks: BENCH_TASK_FILE ? readTasks(BENCH_TASK_FILE) : makeTasks(Number(BENCH_CALLS)),
  agents: [{ name: 'echo', model: 'openai/echo', endpoint: BENCH_ENDPOINT, simulated: true }],
  verifiers: [{ name: 'repeats', check: ({ task, output }) => output === task.input }],
})
