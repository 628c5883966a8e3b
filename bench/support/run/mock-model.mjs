/** A simulated model that answers with what it was asked, or with a call of its first tool, after as many ms as its first argument says. A second is its answer to everything. `GET` tells how many calls it has had. */
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

const delayMs = Number(process.argv[2])
let calls = 0

async function answer(request) {
  if (request.method === 'GET') return calls
  const { model, messages, tools } = await json(request)
  calls += 1
  if (delayMs > 0) await sleep(delayMs)
  const call = tools && { name: tools[0].function.name, arguments: `{"page":${messages.length}}` }
  const message = call
    ? {
        role: 'assistant',
        content: '',
        tool_calls: [{ id: `call_${calls}`, type: 'function', function: call }],
      }
    : { role: 'assistant', content: process.argv[3] ?? messages.at(-1).content }
  const usage = { prompt_tokens: 12, completion_tokens: 6 }
  return { model, choices: [{ message, finish_reason: 'stop' }], usage }
}

const server = createServer(async (request, response) => {
  const body = JSON.stringify(await answer(request))
  response.setHeader('content-type', 'application/json').end(body)
})
server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}/v1`))
process.on('disconnect', () => process.exit())
