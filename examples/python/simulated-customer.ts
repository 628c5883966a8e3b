import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

const CHARACTERS_PER_TOKEN = 4

/** Matches phrases, where a real model would read its brief. */
function say(brief: string, heard: string): string {
  const [first, second] = brief.match(/\b[A-Z]-\d+\b/g) ?? []
  if (/order number/.test(heard)) return `It is ${first}.`
  if (/check the number/.test(heard)) return `Sorry, I misread it. It is ${second}.`
  if (/have refunded/.test(heard)) return 'Thank you, that was quick. [END]'
  if (/cannot refund/.test(heard)) return 'That is a pity. Goodbye. [END]'
  return `Hello. My ${/Your (\w+) broke/.exec(brief)?.[1]} broke, and I would like my money back.`
}

/** Answers chat completions on loopback, as a stand-in for the model that plays the customer. */
export async function startSimulatedCustomer(): Promise<{ url: string; server: Server }> {
  const server = createServer(async (request, response) => {
    const body = await text(request)
    const { model, messages } = JSON.parse(body) as { model: string; messages: { content: string }[] }
    const content = say(messages[0]?.content ?? '', messages.at(-1)?.content ?? '')
    const [prompt_tokens, completion_tokens] = [body, content].map(({ length }) =>
      Math.ceil(length / CHARACTERS_PER_TOKEN),
    )
    const choices = [{ message: { role: 'assistant', content }, finish_reason: 'stop' }]
    response.end(JSON.stringify({ model, choices, usage: { prompt_tokens, completion_tokens } }))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, server }
}
