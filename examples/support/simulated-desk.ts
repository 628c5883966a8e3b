import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { MODELS } from './simulated-models'

const CHARACTERS_PER_TOKEN = 4

export interface SimulatedDesk {
  url: string
  server: Server
}

async function complete(request: IncomingMessage): Promise<string> {
  const body = await text(request)
  const { model, messages } = JSON.parse(body) as { model: string; messages: { content: string }[] }
  const content = MODELS[model]?.(messages.at(-1)?.content ?? '')
  if (content === undefined) throw new Error(`There is no model ${model}.`)
  const [prompt_tokens, completion_tokens] = [body, content].map(({ length }) =>
    Math.ceil(length / CHARACTERS_PER_TOKEN),
  )
  const choices = [{ message: { role: 'assistant', content }, finish_reason: 'stop' }]
  return JSON.stringify({ model, choices, usage: { prompt_tokens, completion_tokens } })
}

/** Answers for the simulated models on loopback, so that their calls are recorded like a provider's. */
export async function openSimulatedDesk(): Promise<SimulatedDesk> {
  const server = createServer((request, response) => {
    complete(request).then(
      (completion) => response.end(completion),
      (error: unknown) => response.writeHead(400).end(String(error)),
    )
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, server }
}
