import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Message } from 'trialbook'
import type { Observation } from './environment'
import { type Move, PLAYERS } from './simulated-players'

export interface Endpoint {
  url: string
  close(): void
}

interface ChatRequest {
  model: string
  messages: Message[]
}

/**
 * Each spell refuses the second turn of one game. A call is tried three times, so the first spell is
 * ridden out, while the second fails an execution and its Trial is retried.
 */
const SPELLS = [
  { model: 'sim-large', game: 1, status: 429, refusals: 1, message: 'Simulated rate limit.' },
  { model: 'sim-medium', game: 2, status: 503, refusals: 3, message: 'Simulated outage.' },
]

function countTokens(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4)
}

function completion({ model, messages }: ChatRequest, { word, thought }: Move, callId: string): object {
  const call = {
    id: callId,
    type: 'function',
    function: { name: 'guess', arguments: JSON.stringify({ word }) },
  }
  const message = { role: 'assistant', content: thought, tool_calls: [call] }
  const usage = {
    prompt_tokens: countTokens(messages),
    prompt_tokens_details: { cached_tokens: messages.length > 2 ? countTokens(messages.slice(0, -2)) : 0 },
    completion_tokens: countTokens(message),
  }
  return { model, choices: [{ index: 0, message, finish_reason: 'tool_calls' }], usage }
}

/** Serves the simulated models as OpenAI's chat completions, on loopback. They see only the messages. */
export async function startSimulatedEndpoint(): Promise<Endpoint> {
  const gamesPlayed = new Map<string, number>()
  const spellsByCallId = new Map<string, (typeof SPELLS)[number]>()

  function startGame(model: string, callId: string): number {
    const game = gamesPlayed.get(model) ?? 0
    gamesPlayed.set(model, game + 1)
    const spell = SPELLS.find((each) => each.model === model && each.game === game)
    if (spell) spellsByCallId.set(callId, { ...spell })
    return game
  }

  async function answer(request: ChatRequest): Promise<[status: number, body: object]> {
    const player = PLAYERS[request.model]
    const latest = request.messages.at(-1)
    if (!player || !latest) return [404, { error: { message: `There is no model ${request.model}.` } }]

    const spell = spellsByCallId.get(latest.tool_call_id ?? '')
    if (spell && spell.refusals > 0) {
      spell.refusals -= 1
      return [spell.status, { error: { message: spell.message } }]
    }

    const callId = `call_${randomUUID().slice(0, 8)}`
    const game = latest.role === 'user' ? startGame(request.model, callId) : 0
    const move = player.move(JSON.parse(String(latest.content)) as Observation, game)
    await sleep(player.delayMs * (0.7 + Math.random() * 0.6))
    return [200, completion(request, move, callId)]
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await json(request)
      .then((chat) => answer(chat as ChatRequest))
      .catch(() => [400, { error: { message: 'That is not a game of Wordle.' } }] as const)
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  return { url: `http://127.0.0.1:${port}/v1`, close: () => server.close() }
}
