import { z } from 'zod'
import type { ToolCall } from '@/lib/domain/episode'
import { isPlainObject, toText } from '@/lib/domain/json'
import type { CallUsage } from '@/lib/domain/usage'
import type { Answer, Protocol } from './model'

const figure = z.number().nonnegative().nullable().default(null).catch(null)
const optionalText = z.string().nullish().catch(null)

const usageSchema = z.object({
  prompt_tokens: figure,
  completion_tokens: figure,
  cost: figure,
  prompt_tokens_details: z.object({ cached_tokens: figure }).nullish().catch(null),
  completion_tokens_details: z.object({ reasoning_tokens: figure }).nullish().catch(null),
})

// Compatible servers leave out ids, and send arguments as objects.
const toolCallSchema = z.looseObject({
  id: optionalText,
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
})

const choiceSchema = z.object({
  finish_reason: optionalText,
  message: z.object({
    content: z.unknown().optional(),
    refusal: optionalText,
    reasoning: optionalText,
    reasoning_content: optionalText,
    tool_calls: z.array(toolCallSchema).nullish(),
  }),
})

const completionSchema = z.object({
  model: optionalText,
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: usageSchema.nullish().catch(null),
})

function toCount(value: number | null | undefined): number | null {
  return typeof value === 'number' ? Math.trunc(value) : null
}

function readUsage(usage: z.infer<typeof usageSchema> | null | undefined): CallUsage {
  const input = toCount(usage?.prompt_tokens)
  const cached = toCount(usage?.prompt_tokens_details?.cached_tokens)
  return {
    input_tokens: input,
    output_tokens: toCount(usage?.completion_tokens),
    cached_input_tokens: cached === null ? null : Math.min(cached, input ?? cached),
    reasoning_tokens: toCount(usage?.completion_tokens_details?.reasoning_tokens),
    cost_usd: usage?.cost ?? null,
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

function readCompletion(body: unknown): Answer | null {
  const { data } = completionSchema.safeParse(body)
  if (!data) return null
  const [{ message, finish_reason }] = data.choices
  const text = readText(message.content ?? message.refusal)
  const toolCalls = (message.tool_calls ?? []).map(readToolCall)
  return {
    model: data.model || null,
    text,
    reasoning: message.reasoning_content ?? message.reasoning ?? null,
    toolCalls,
    finishReason: finish_reason ?? null,
    message:
      toolCalls.length > 0
        ? { role: 'assistant', content: text || null, tool_calls: toolCalls }
        : { role: 'assistant', content: text },
    usage: readUsage(data.usage),
  }
}

export const openAiChat: Protocol = {
  path: 'chat/completions',
  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),
  body: (modelId, { messages, tools = [] }, { temperature, maxOutputTokens }) => ({
    model: modelId,
    messages,
    tools: tools.length > 0 ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
    temperature,
    max_completion_tokens: maxOutputTokens,
  }),
  read: readCompletion,
}
