/** The calls of `long-episode.eval.mjs`, with nothing recorded. */
import { pageOf } from './tasks.mjs'

// As a program of `long-episode.eval.mjs`, it is given the proxy's address and a token.
const { BENCH_CALLS, BENCH_ENDPOINT, OPENAI_BASE_URL, OPENAI_API_KEY } = process.env
const endpoint = process.argv[2] === 'proxied' ? OPENAI_BASE_URL : BENCH_ENDPOINT
const authorization = `Bearer ${process.argv[2] === 'proxied' ? OPENAI_API_KEY : 'none'}`
const tools = [{ type: 'function', function: { name: 'read' } }]
const messages = [{ role: 'user', content: 'Read the book.' }]

for (let turn = 0; turn < Number(BENCH_CALLS); turn += 1) {
  const response = await fetch(`${endpoint}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization },
    body: JSON.stringify({ model: 'reader', messages, tools }),
  })
  const { message } = (await response.json()).choices[0]
  const [call] = message.tool_calls
  const content = pageOf(JSON.parse(call.function.arguments).page)
  messages.push(message, { role: 'tool', tool_call_id: call.id, content })
}
