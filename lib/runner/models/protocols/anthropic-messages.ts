import { z } from 'zod'
import { readProviderUsage } from '@/lib/domain/spend/provider-usage'
import type { ToolCall } from '@/lib/domain/trial/episode'
import { stopOfFinishReason } from '@/lib/domain/trial/model-stop'
import { toText } from '@/lib/values/json'
import { writeAnthropicRequest } from './anthropic-request'
import { optionalText } from '../optional-fields'
import type { Answer, Protocol } from '../model'
import { assistantMessage } from './openai-chat'

const API_VERSION = '2023-06-01'

/** Under OpenAI's names, so that Harnesses, judges and records need know only those. */
const FINISH_REASONS = new Map([
  ['end_turn', 'stop'],
  ['stop_sequence', 'stop'],
  ['tool_use', 'tool_calls'],
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['refusal', 'content_filter'],
])

const replySchema = z.object({
  model: optionalText,
  content: z.array(z.looseObject({ type: z.string() })),
  stop_reason: optionalText,
  usage: z.unknown().optional(),
})

function readToolUse({ id, name, input }: Record<string, unknown>): ToolCall {
  return { id: toText(id), type: 'function', function: { name: toText(name), arguments: toText(input) } }
}

function readReply(body: unknown): Answer | null {
  const { data } = replySchema.safeParse(body)
  if (!data) return null
  const { content, stop_reason, usage } = data
  const blocks = (...types: string[]): typeof content => content.filter(({ type }) => types.includes(type))
  const text = blocks('text')
    .map((block) => toText(block.text))
    .join('')
  const toolCalls = blocks('tool_use').map(readToolUse)
  // These are signed, and must go back unchanged with the results of the tool calls.
  const thinking_blocks = blocks('thinking', 'redacted_thinking')
  return {
    model: data.model || null,
    text,
    reasoning:
      blocks('thinking')
        .map((block) => toText(block.thinking))
        .join('\n\n') || null,
    toolCalls,
    finishReason: stop_reason ? (FINISH_REASONS.get(stop_reason) ?? stop_reason) : null,
    message: { ...assistantMessage(text, toolCalls), ...(thinking_blocks.length > 0 && { thinking_blocks }) },
    stop: stopOfFinishReason(stop_reason),
    ...readProviderUsage(usage),
  }
}

export const anthropicMessages: Protocol = {
  // Anthropic's own clients take a base URL without the version, and the AI SDK takes one with it.
  path: (basePath) => `${basePath.replace(/\/v1$/, '')}/v1/messages`,
  headers: (key) => ({ 'anthropic-version': API_VERSION, ...(key && { 'x-api-key': key }) }),
  body: writeAnthropicRequest,
  read: readReply,
}
