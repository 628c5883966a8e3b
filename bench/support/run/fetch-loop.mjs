/** The calls of `echo.eval.mjs`, with nothing recorded. */
const { BENCH_CALLS, BENCH_CONCURRENCY, BENCH_ENDPOINT } = process.env
let started = 0

async function callInTurn() {
  while (started < Number(BENCH_CALLS)) {
    const content = `Repeat the number ${started++}.`
    const response = await fetch(`${BENCH_ENDPOINT}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ model: 'echo', messages: [{ role: 'user', content }] }),
    })
    const { choices } = await response.json()
    if (choices[0].message.content !== content) throw new Error('The model gave a wrong answer.')
  }
}

await Promise.all(Array.from({ length: Number(BENCH_CONCURRENCY) }, callInTurn))
