import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export const MADE_UP_PRICES = { input: 1, output: 4 }
const CHARACTERS_PER_TOKEN = 4

interface Item {
  type?: string
  content?: string
  output?: string
}

/** Asks for the weather of the question's last word, and then repeats it. */
function nextItem(input: Item[]): object {
  const city = /(\w+)\W*$/.exec(input[0]?.content ?? '')?.[1]
  const result = input.find(({ type }) => type === 'function_call_output')
  const id = randomUUID()
  if (!result)
    return {
      type: 'function_call',
      id,
      call_id: id,
      name: 'get_weather',
      arguments: JSON.stringify({ city }),
    }
  const content = [
    { type: 'output_text', text: `The weather in ${city} is ${result.output}.`, annotations: [] },
  ]
  return { type: 'message', id, role: 'assistant', status: 'completed', content }
}

/** Stands in for OpenAI's Responses API on loopback, and points its clients there. */
export async function simulateOpenAi(): Promise<void> {
  const server = createServer(async (request, response) => {
    const body = await text(request)
    const item = nextItem((JSON.parse(body) as { input: Item[] }).input)
    const [input_tokens, output_tokens] = [body, JSON.stringify(item)].map(({ length }) =>
      Math.ceil(length / CHARACTERS_PER_TOKEN),
    )
    const usage = { input_tokens, output_tokens }
    response.setHeader('content-type', 'application/json')
    response.end(
      JSON.stringify({ id: randomUUID(), model: 'sim-forecast', status: 'completed', output: [item], usage }),
    )
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  process.env.OPENAI_BASE_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  process.env.OPENAI_API_KEY = 'none'
}
