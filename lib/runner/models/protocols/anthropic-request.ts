import type { Message } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import type { Call } from '../model'
import { parseArguments } from '../parse-arguments'

/** The API insists on a limit. This one leaves room for thinking. */
const DEFAULT_MAX_TOKENS = 16_384

/** Fields that are translated below, or that Anthropic has no equivalent for and would refuse. */
const CHAT_FIELDS = new Set(
  `audio frequency_penalty function_call functions logit_bias logprobs max_completion_tokens max_tokens messages
  metadata modalities model moderation n parallel_tool_calls prediction presence_penalty prompt_cache_key
  prompt_cache_options prompt_cache_retention reasoning_effort response_format safety_identifier seed service_tier stop
  store stream stream_options temperature tool_choice tools top_logprobs top_p user verbosity web_search_options`.split(
    /\s+/,
  ),
)

type Block = Record<string, unknown>

interface AnthropicMessage {
  role: 'user' | 'assistant'
  content: Block[]
}

function sourceOf(url: string): Block {
  const [prefix, media_type] = /^data:([^;,]+);base64,/.exec(url) ?? []
  return prefix ? { type: 'base64', media_type, data: url.slice(prefix.length) } : { type: 'url', url }
}

/** Text parts have the same shape in both APIs, and so keep their `cache_control`. */
function blockOfPart(part: unknown): Block {
  if (!isPlainObject(part)) return { type: 'text', text: toText(part) }
  if (isPlainObject(part.image_url)) return { type: 'image', source: sourceOf(toText(part.image_url.url)) }
  if (isPlainObject(part.file)) return { type: 'document', source: sourceOf(toText(part.file.file_data)) }
  return part
}

/** The API refuses a blank text block. */
function blocksOf(content: unknown): Block[] {
  const parts: unknown[] = Array.isArray(content) ? content : [toText(content)]
  return parts.map(blockOfPart).filter(({ type, text }) => type !== 'text' || toText(text).trim() !== '')
}

function toAnthropicMessage({
  role,
  content,
  tool_calls = [],
  tool_call_id,
  thinking_blocks,
}: Message): AnthropicMessage {
  const blocks = blocksOf(content)
  if (role === 'tool') {
    const result = { type: 'tool_result', tool_use_id: tool_call_id }
    return { role: 'user', content: [blocks.length > 0 ? { ...result, content: blocks } : result] }
  }
  if (role !== 'assistant') return { role: 'user', content: blocks }
  const uses = tool_calls.map(({ id, function: { name, arguments: text } }) => ({
    type: 'tool_use',
    id,
    name,
    input: parseArguments(text) ?? {},
  }))
  return { role, content: [...blocksOf(thinking_blocks), ...blocks, ...uses] }
}

/** The results of one reply's tool calls must share a message. */
function toAnthropicMessages(messages: readonly Message[]): AnthropicMessage[] {
  const merged: AnthropicMessage[] = []
  for (const message of messages.map(toAnthropicMessage)) {
    const last = merged.at(-1)
    if (last?.role === message.role) last.content.push(...message.content)
    else if (message.content.length > 0) merged.push(message)
  }
  return merged
}

function toolChoiceOf({ toolChoice }: Call): Block | undefined {
  if (typeof toolChoice === 'object') return { type: 'tool', name: toolChoice.name }
  return toolChoice && { type: toolChoice === 'required' ? 'any' : toolChoice }
}

function isSystem({ role }: Message): boolean {
  return role === 'system' || role === 'developer'
}

/** Puts a call in OpenAI's chat shape into that of Anthropic's messages API. */
export function writeAnthropicRequest(call: Call): Record<string, unknown> {
  const { messages, tools = [], json } = call
  const system = messages.filter(isSystem).flatMap(({ content }) => blocksOf(content))
  // The API has no JSON mode without a schema.
  if (json === true) system.push({ type: 'text', text: 'Reply with JSON and nothing else.' })
  const offer = {
    tools: tools.map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: parameters,
    })),
    tool_choice: toolChoiceOf(call),
  }
  return {
    model: call.modelId,
    max_tokens: call.maxOutputTokens ?? DEFAULT_MAX_TOKENS,
    system: system.length > 0 ? system : undefined,
    messages: toAnthropicMessages(messages.filter((message) => !isSystem(message))),
    ...(tools.length > 0 && offer),
    output_config: isPlainObject(json) ? { format: { type: 'json_schema', schema: json } } : undefined,
    temperature: call.temperature,
    top_p: call.topP,
    stop_sequences: call.stopSequences,
    ...Object.fromEntries(
      Object.entries(call.relay?.fields ?? {}).filter(([name]) => !CHAT_FIELDS.has(name)),
    ),
  }
}
