import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import type { Message } from '@/lib/domain/trial/episode'
import { isPlainObject, stringifyJson } from '@/lib/values/json'
import type { Ask } from '../../execution/harness-agent'
import { END_OF_STREAM, objectsIn } from '../../models/protocols/chat-stream'
import type { Answer, Relay } from '../../models/model'
import { readChatRequest } from './chat-request'
import { withKeepAlive, sendEvent, sendJson } from './http-messages'

type Fields = Record<string, unknown>

function usageOf({ usage }: Answer): Fields | undefined {
  const { input_tokens, output_tokens, cached_input_tokens } = usage
  if (input_tokens === null || output_tokens === null) return undefined
  return {
    prompt_tokens: input_tokens,
    completion_tokens: output_tokens,
    total_tokens: input_tokens + output_tokens,
    ...(cached_input_tokens !== null && { prompt_tokens_details: { cached_tokens: cached_input_tokens } }),
  }
}

/** The provider's own body where it sent a chat completion, with whatever that lacks filled in. */
function completionOf(answer: Answer): Fields {
  const { completion, message, toolCalls } = answer
  const [first, ...others] = objectsIn(completion?.choices)
  const said = isPlainObject(first?.message) ? first.message : {}
  const whole = { ...message, ...said, ...(toolCalls.length > 0 && { tool_calls: toolCalls }) }
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: 'chat.completion',
    created: Math.floor(Date.now() / 1000),
    model: answer.model,
    usage: usageOf(answer),
    ...completion,
    choices: [{ index: 0, finish_reason: answer.finishReason, ...first, message: whole }, ...others],
  }
}

/** A reply that came in one piece, as a stream. */
function chunksOf({ choices, usage, ...rest }: Fields): Fields[] {
  const head = { ...rest, object: 'chat.completion.chunk' }
  const parts = objectsIn(choices).flatMap(({ message, finish_reason, ...choice }) => {
    const { tool_calls, ...said } = isPlainObject(message) ? message : {}
    const calls = objectsIn(tool_calls).map((call, index) => ({ ...call, index }))
    return [
      { ...choice, delta: { ...said, ...(calls.length > 0 && { tool_calls: calls }) }, finish_reason: null },
      { index: choice.index, delta: {}, finish_reason },
    ]
  })
  return [...parts.map((part) => ({ ...head, choices: [part] })), { ...head, choices: [], usage }]
}

/** Chat completions for one execution's program, on its Agent's model whichever it names. */
export class ChatEndpoint {
  /** Anthropic wants its signed thinking back with a tool's result, and OpenAI's clients do not keep it. */
  private readonly thinkingByCallId = new Map<string | undefined, unknown>()

  constructor(private readonly ask: Ask) {}

  async serve(body: unknown, response: ServerResponse): Promise<void> {
    const { request, wantsStream, wantsUsage } = readChatRequest(body)
    const held: Fields[] = []
    let hasSent = false
    function send(chunk: Fields): void {
      // A client that did not ask for usage expects a choice in every chunk.
      if (!wantsUsage && objectsIn(chunk.choices).length === 0) return
      hasSent = true
      sendEvent(response, stringifyJson(chunk))
    }
    // The end waits until the call is recorded: a program may exit on seeing it, before the usage has come.
    function onChunk(chunk: Fields): void {
      if (held.length > 0 || objectsIn(chunk.choices).some((choice) => choice.finish_reason)) held.push(chunk)
      else send(chunk)
    }
    const relay: Relay = {
      fields: body as Fields,
      onChunk: wantsStream ? onChunk : undefined,
      get begun() {
        return hasSent || held.length > 0
      },
    }
    const messages = request.messages.map((message) => this.withThinking(message))
    const answer = await withKeepAlive(
      response,
      { isStream: wantsStream },
      this.ask({ ...request, messages, relay }),
    )
    const [call] = answer.toolCalls
    if (call) this.thinkingByCallId.set(call.id, answer.message.thinking_blocks)

    if (!wantsStream) return sendJson(response, completionOf(answer))
    for (const chunk of relay.begun ? held : chunksOf(completionOf(answer))) send(chunk)
    sendEvent(response, END_OF_STREAM)
    response.end()
  }

  private withThinking(message: Message): Message {
    const thinking_blocks = this.thinkingByCallId.get(message.tool_calls?.[0]?.id)
    return thinking_blocks ? { ...message, thinking_blocks } : message
  }
}
