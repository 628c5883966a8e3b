import { defineEval } from 'trialbook'

const { BENCH_CALLS, BENCH_CONCURRENCY, BENCH_ENDPOINT, BENCH_PATH } = process.env
const CALLS_IN_A_TRIAL = 20

async function harness({ input }) {
  for (let count = 0; count < CALLS_IN_A_TRIAL; count += 1) {
    const messages = [{ role: 'user', content: `${input} ${count}` }]
    const body = JSON.stringify({ model: 'echo', messages })
    await (await fetch(BENCH_ENDPOINT + BENCH_PATH, { method: 'POST', body })).json()
  }
}

export default defineEval({
  concurrency: Number(BENCH_CONCURRENCY),
  tasks: Array.from({ length: Number(BENCH_CALLS) / CALLS_IN_A_TRIAL }, (_, n) => ({
    name: `${n}`,
    input: 'Repeat',
  })),
  agents: [{ name: 'own-client', harness, simulated: true }],
  verifiers: [{ name: 'always', check: () => true }],
})
