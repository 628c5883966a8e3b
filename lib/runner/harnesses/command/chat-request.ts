import { z } from 'zod'
import type { ModelRequest } from '@/lib/contracts/harness'
import { messageSchema } from '@/lib/domain/trial/episode'
import { isPlainObject } from '@/lib/values/json'
import { optionalValue } from '../../models/optional-fields'
import { parseBody } from './http-messages'

/** Clients that send a reply back as they parsed it write null for what it lacked. */
function withoutNullCalls(message: unknown): unknown {
  if (!isPlainObject(message)) return message
  return {
    ...message,
    tool_calls: message.tool_calls ?? undefined,
    tool_call_id: message.tool_call_id ?? undefined,
  }
}

const objectSchema = z.record(z.string(), z.unknown())
const functionSchema = z.object({
  name: z.string(),
  description: z.string().catch(''),
  parameters: objectSchema.catch({ type: 'object' }),
})

/** A value that we cannot read is passed on for the provider to validate. */
const chatSchema = z.object({
  messages: z.array(z.preprocess(withoutNullCalls, messageSchema)),
  tools: optionalValue(z.array(z.object({ function: optionalValue(functionSchema) }))),
  tool_choice: optionalValue(
    z.union([z.enum(['auto', 'none', 'required']), z.object({ function: z.object({ name: z.string() }) })]),
  ),
  response_format: optionalValue(
    z.object({ type: z.string(), json_schema: optionalValue(z.object({ schema: objectSchema })) }),
  ),
  temperature: z.number().nullish(),
  top_p: optionalValue(z.number()),
  max_tokens: optionalValue(z.number()),
  max_completion_tokens: optionalValue(z.number()),
  stop: optionalValue(z.union([z.string(), z.array(z.string())])),
  stream: z.boolean().nullish(),
  stream_options: optionalValue(z.object({ include_usage: z.boolean() })),
})

interface ChatRequest {
  /** As far as we understand it: for the record, and for a provider with another wire format. */
  request: ModelRequest
  wantsStream: boolean
  wantsUsage: boolean
}

export function readChatRequest(body: unknown): ChatRequest {
  const chat = parseBody(chatSchema, body)
  const { tool_choice, response_format: format, stop } = chat
  return {
    request: {
      messages: chat.messages,
      tools: chat.tools?.flatMap((tool) => tool.function ?? []),
      toolChoice: typeof tool_choice === 'object' ? tool_choice.function : tool_choice,
      json: format?.json_schema?.schema ?? (format?.type === 'json_object' || undefined),
      temperature: chat.temperature ?? undefined,
      topP: chat.top_p,
      maxOutputTokens: chat.max_completion_tokens ?? chat.max_tokens,
      stopSequences: typeof stop === 'string' ? [stop] : stop,
    },
    wantsStream: chat.stream === true,
    wantsUsage: chat.stream_options?.include_usage === true,
  }
}
