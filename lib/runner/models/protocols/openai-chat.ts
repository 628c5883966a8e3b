import { z } from 'zod'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/domain/values/json'
import type { CallUsage } from '@/lib/domain/spend/usage'
import { count, figure, optionalFigures, optionalText } from '../figures'
import type { Answer, Call, Protocol, Relay } from '../model'

const usageSchema = optionalFigures({
  prompt_tokens: count,
  completion_tokens: count,
  prompt_tokens_details: optionalFigures({ cached_tokens: count, cache_write_tokens: count }),
  completion_tokens_details: optionalFigures({ reasoning_tokens: count }),
  cost: figure,
  is_byok: z.boolean().default(false).catch(false),
  cost_details: optionalFigures({ upstream_inference_cost: figure }),
})
type RawUsage = z.infer<typeof usageSchema>

// Compatible servers leave out ids, and send arguments as objects.
const toolCallSchema = z.looseObject({
  id: optionalText,
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
})

const choiceSchema = z.object({
  // OpenRouter ends a reply this way when the provider behind it broke down midway.
  finish_reason: optionalText.refine((reason) => reason !== 'error'),
  message: z.object({
    content: z.unknown().optional(),
    refusal: optionalText,
    reasoning: optionalText,
    reasoning_content: optionalText,
    reasoning_details: z.array(z.unknown()).nullish().catch(null),
    tool_calls: z.array(toolCallSchema).nullish(),
  }),
})

const completionSchema = z.object({
  model: optionalText,
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: usageSchema,
})

/** On your own provider key, OpenRouter's `cost` is only its fee, and the provider bills the rest. */
function readCost(usage: RawUsage): number | null {
  if (!usage?.is_byok) return usage?.cost ?? null
  const upstream = usage.cost_details?.upstream_inference_cost ?? null
  return upstream === null ? null : upstream + (usage.cost ?? 0)
}

function readUsage(usage: RawUsage): CallUsage {
  const input = usage?.prompt_tokens ?? null
  const cached = usage?.prompt_tokens_details?.cached_tokens ?? null
  return {
    input_tokens: input,
    output_tokens: usage?.completion_tokens ?? null,
    cached_input_tokens: cached === null ? null : Math.min(cached, input ?? cached),
    reasoning_tokens: usage?.completion_tokens_details?.reasoning_tokens ?? null,
    cost_usd: readCost(usage),
  }
}

function readText(content: unknown): string {
  if (!Array.isArray(content)) return toText(content)
  return content.map((part) => toText(isPlainObject(part) ? part.text : part)).join('')
}

function readToolCall(call: z.infer<typeof toolCallSchema>): ToolCall {
  return {
    ...call,
    id: call.id || `call_${crypto.randomUUID()}`,
    type: 'function',
    function: { name: call.function.name, arguments: toText(call.function.arguments) },
  }
}

export function assistantMessage(text: string, toolCalls: ToolCall[]): Message {
  if (toolCalls.length === 0) return { role: 'assistant', content: text }
  return { role: 'assistant', content: text || null, tool_calls: toolCalls }
}

function readCompletion(body: unknown): Answer | null {
  const { data } = completionSchema.safeParse(body)
  if (!data) return null
  const [{ message, finish_reason }] = data.choices
  const { reasoning_details } = message
  const text = readText(message.content ?? message.refusal)
  const toolCalls = (message.tool_calls ?? []).map(readToolCall)
  return {
    model: data.model || null,
    text,
    reasoning: message.reasoning_content ?? message.reasoning ?? null,
    toolCalls,
    finishReason: finish_reason ?? null,
    // A model behind OpenRouter needs its signed reasoning back to go on after a tool call.
    message: {
      ...assistantMessage(text, toolCalls),
      ...(reasoning_details?.length && { reasoning_details }),
    },
    usage: readUsage(data.usage),
    cacheWrites: { total: data.usage?.prompt_tokens_details?.cache_write_tokens ?? 0, forAnHour: 0 },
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

/** The program's own words go through. A stream tells its usage only when asked to. */
function relayRequest(call: Call, { fields, onChunk }: Relay): Record<string, unknown> {
  const { stream_options, ...own } = fields
  const hasLimit = (own.max_tokens ?? own.max_completion_tokens ?? null) !== null
  return {
    ...own,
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
  readUsage: (body) => readUsage(usageSchema.parse(isPlainObject(body) ? body.usage : null)),
}
