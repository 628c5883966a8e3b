import { z } from 'zod'
import type { ProviderUsage } from '@/lib/domain/spend/provider-usage'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { stopOfFinishReason } from '@/lib/domain/trial/model-stop'
import { fieldsOf, objectsIn, toText } from '@/lib/values/json'
import { orNull, text } from '@/lib/values/lenient'
import { sortContent, toToolCall } from '../content'
import { assistantMessage } from '../conversation'
import {
  type Answer,
  type Fields,
  type Protocol,
  readUsageOfReply,
  splitThinking,
  toTool,
  type WireRequest,
  withOwnIds,
} from '../protocol'
import { ChatStream } from './chat-stream'

/** Compatible servers leave out ids, and send arguments as objects. A malformed call may lack even its name. */
function readToolCall(call: Fields): ToolCall {
  return { ...call, ...toToolCall({ id: call.id, function: fieldsOf(call.function ?? call.custom) }) }
}

/** Clients that send a reply back as they parsed it write null for what it lacked. */
function readMessage({ role, tool_calls, tool_call_id, ...rest }: Fields): Message {
  return {
    role: toText(role),
    ...rest,
    ...(Array.isArray(tool_calls) && { tool_calls: objectsIn(tool_calls).map(readToolCall) }),
    ...(typeof tool_call_id === 'string' && { tool_call_id }),
  }
}

function readRequest(body: Fields): WireRequest | null {
  if (!Array.isArray(body.messages)) return null
  return {
    model: toText(body.model) || null,
    messages: objectsIn(body.messages).map(readMessage),
    tools: objectsIn(body.tools).map((tool) => toTool(fieldsOf(tool.function ?? tool.custom ?? tool))),
    wantsStream: body.stream === true,
  }
}

const choiceSchema = z.object({
  finish_reason: text,
  /** What the provider behind OpenRouter called it. */
  native_finish_reason: text,
  message: z
    .object({
      content: z.unknown().optional(),
      refusal: text,
      reasoning: text,
      reasoning_content: text,
      reasoning_details: orNull(z.array(z.unknown())),
      tool_calls: z.array(z.looseObject({})).nullish(),
    })
    .nullish(),
})
const completionSchema = z.object({ model: text, choices: z.tuple([choiceSchema], z.unknown()) })

function readUsage(body: Fields): ProviderUsage {
  const { usage, cacheWrites } = readUsageOfReply(body.usage)
  const { input_tokens: input, cached_input_tokens: cached } = usage
  return {
    usage: { ...usage, cached_input_tokens: cached && Math.min(cached, input ?? cached) },
    cacheWrites,
  }
}

function readText(said: unknown): string {
  if (!Array.isArray(said)) return toText(said)
  return said.map((part) => toText(typeof part === 'string' ? part : fieldsOf(part).text)).join('')
}

function readReply(body: Fields): Answer | null {
  const { data } = completionSchema.safeParse(body)
  if (!data) return null
  const [choice] = data.choices
  const { content, refusal, tool_calls, reasoning, reasoning_content, reasoning_details } =
    choice.message ?? {}
  const finishReason = refusal ? 'content_filter' : choice.finish_reason
  const stop = stopOfFinishReason(choice.native_finish_reason) ?? stopOfFinishReason(finishReason)
  // Gemini sends no message when it was filtered. OpenRouter says `error` when its provider broke down midway.
  if (!stop && (!choice.message || finishReason === 'error')) return null
  // Mistral's reasoning is a part of the content.
  const sorted = sortContent(content || refusal)
  const written = readText(sorted.said)
  const { text, thinking } = splitThinking(written)
  const toolCalls = withOwnIds((tool_calls ?? []).map(readToolCall))
  return {
    model: data.model || null,
    text,
    reasoning: reasoning_content || reasoning || sorted.reasoning.join('\n\n') || thinking,
    toolCalls,
    finishReason,
    stop,
    // Servers want their reasoning back after a tool call, each under the name that it gave it.
    message: {
      ...assistantMessage(written, toolCalls),
      ...(typeof reasoning_content === 'string' && { reasoning_content }),
      ...(reasoning && { reasoning }),
      ...(reasoning_details?.length && { reasoning_details }),
    },
    ...readUsage(body),
  }
}

export const openAiChat: Protocol = {
  name: 'openai-chat',
  path: /\/chat\/completions$/,
  readRequest,
  readReply,
  readUsage,
  readStream: () => new ChatStream(),
  textOfEvent: ({ choices }) =>
    readText(fieldsOf(objectsIn(choices).find(({ index }) => !index)?.delta).content),
}
