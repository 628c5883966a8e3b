import { z } from 'zod'
import { type ProviderUsage, readProviderUsage } from '@/lib/domain/spend/provider-usage'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { stopOfFinishReason } from '@/lib/domain/trial/model-stop'
import { isPlainObject, toText } from '@/lib/values/json'
import { optionalText } from '../optional-fields'
import type { Answer, Call, Protocol, Relay } from '../model'
import { withRepairedCalls } from '../repair-calls'

// Compatible servers leave out ids, and send arguments as objects. A malformed call may lack even its name.
const toolCallSchema = z.looseObject({
  id: optionalText,
  function: z.object({ name: optionalText, arguments: z.unknown().optional() }).catch({}),
})

const choiceSchema = z.object({
  finish_reason: optionalText,
  /** What the provider behind OpenRouter called it. */
  native_finish_reason: optionalText,
  message: z
    .object({
      content: z.unknown().optional(),
      refusal: optionalText,
      reasoning: optionalText,
      reasoning_content: optionalText,
      reasoning_details: z.array(z.unknown()).nullish().catch(null),
      tool_calls: z.array(toolCallSchema).nullish(),
    })
    .nullish(),
})

const completionSchema = z.object({ model: optionalText, choices: z.tuple([choiceSchema], z.unknown()) })

function readUsage(body: unknown): ProviderUsage {
  const { usage, cacheWrites } = readProviderUsage(isPlainObject(body) ? body.usage : null)
  const { input_tokens: input, cached_input_tokens: cached } = usage
  return {
    usage: { ...usage, cached_input_tokens: cached && Math.min(cached, input ?? cached) },
    cacheWrites,
  }
}

function readText(content: unknown): string {
  if (!Array.isArray(content)) return toText(content)
  return content.map((part) => toText(isPlainObject(part) ? part.text : part)).join('')
}

/** Each gets an id of its own, since a provider refuses two results under one. */
function readToolCalls(calls: readonly z.infer<typeof toolCallSchema>[]): ToolCall[] {
  const ids = new Set<string>()
  return calls.map((call) => {
    const id = call.id && !ids.has(call.id) ? call.id : `call_${crypto.randomUUID()}`
    ids.add(id)
    const called = { name: call.function.name ?? '', arguments: toText(call.function.arguments) }
    return { ...call, id, type: 'function', function: called }
  })
}

export function assistantMessage(text: string, toolCalls: ToolCall[]): Message {
  if (toolCalls.length === 0) return { role: 'assistant', content: text }
  return { role: 'assistant', content: text || null, tool_calls: toolCalls }
}

function readCompletion(body: unknown): Answer | null {
  const { data } = completionSchema.safeParse(body)
  if (!data) return null
  const [choice] = data.choices
  const message = choice.message ?? {}
  const finishReason = message.refusal ? 'content_filter' : (choice.finish_reason ?? null)
  const stop = stopOfFinishReason(choice.native_finish_reason) ?? stopOfFinishReason(finishReason)
  // Gemini sends no message when it was filtered. OpenRouter says `error` when its provider broke down midway.
  if (!stop && (!choice.message || finishReason === 'error')) return null
  const { reasoning_details } = message
  const text = readText(message.content || message.refusal)
  const toolCalls = readToolCalls(message.tool_calls ?? [])
  return {
    model: data.model || null,
    text,
    reasoning: message.reasoning_content ?? message.reasoning ?? null,
    toolCalls,
    finishReason,
    stop,
    // A model behind OpenRouter needs its signed reasoning back to go on after a tool call.
    message: {
      ...assistantMessage(text, toolCalls),
      ...(reasoning_details?.length && { reasoning_details }),
    },
    ...readUsage(body),
    completion: body as Record<string, unknown>,
  }
}

/** OpenAI's reasoning models refuse `max_tokens`, which is the only name that Ollama knows. */
function nameOfTokenLimit(modelId: string): string {
  return /^(ft:)?(gpt-(?!oss)|chatgpt-|o\d)/.test(modelId) ? 'max_completion_tokens' : 'max_tokens'
}

function responseFormatOf({ json }: Call): unknown {
  if (!json) return undefined
  if (json === true) return { type: 'json_object' }
  return { type: 'json_schema', json_schema: { name: 'response', schema: json } }
}

function writeRequest(call: Call): Record<string, unknown> {
  const { modelId, messages, tools = [], toolChoice } = call
  const offer = {
    tools: tools.map((tool) => ({ type: 'function', function: tool })),
    tool_choice: typeof toolChoice === 'object' ? { type: 'function', function: toolChoice } : toolChoice,
  }
  return {
    model: modelId,
    messages,
    ...(tools.length > 0 && offer),
    response_format: responseFormatOf(call),
    temperature: call.temperature,
    top_p: call.topP,
    stop: call.stopSequences,
    [nameOfTokenLimit(modelId)]: call.maxOutputTokens,
  }
}

/** The program's fields are passed on unchanged. A stream reports usage only when asked to. */
function relayRequest(call: Call, { fields, onChunk }: Relay): Record<string, unknown> {
  const { stream_options, ...own } = fields
  const hasLimit = (own.max_tokens ?? own.max_completion_tokens ?? null) !== null
  return {
    ...own,
    messages: withRepairedCalls({ messages: own.messages as Message[], tools: call.tools }),
    model: call.modelId,
    temperature: call.temperature,
    ...(!hasLimit && { [nameOfTokenLimit(call.modelId)]: call.maxOutputTokens }),
    ...(onChunk && {
      stream_options: { ...(isPlainObject(stream_options) && stream_options), include_usage: true },
    }),
  }
}

export const openAiChat: Protocol = {
  path: (basePath) => `${basePath}/chat/completions`,
  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),
  body: (call) => (call.relay ? relayRequest(call, call.relay) : writeRequest(call)),
  read: readCompletion,
  readUsage,
}
