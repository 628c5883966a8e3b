import type {
  LanguageModelV3Content,
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3TextPart,
  LanguageModelV3ToolCallPart,
  LanguageModelV3ToolResultOutput,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider'
import { readDataUrl } from '@/lib/domain/trial/content-parts'
import type { Message } from '@/lib/domain/trial/episode'
import { fieldsOf, objectsIn, toText } from '@/lib/values/json'
import { textOf, toParts } from '@/lib/wire/content'

type ReplyPart = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'][number]
type UserPart = LanguageModelV3TextPart | LanguageModelV3FilePart

/**
 * A reply's parts in their order, with the signatures and ids that its provider wants back. Text and the client's tool
 * calls are only placeholders, so that the message's own `content` and `tool_calls` hold even if a Harness edits them.
 */
export type ProviderPart =
  | ReplyPart
  | { type: 'own-text'; length: number; providerOptions?: SharedV3ProviderOptions }
  | { type: 'own-call'; providerOptions?: SharedV3ProviderOptions }

function toProviderPart(part: LanguageModelV3Content): ProviderPart[] {
  const providerOptions = part.providerMetadata
  if (part.type === 'text') return [{ type: 'own-text', length: part.text.length, providerOptions }]
  if (part.type === 'reasoning') return [{ type: 'reasoning', text: part.text, providerOptions }]
  if (part.type !== 'tool-call' && part.type !== 'tool-result') return []
  const { toolCallId, toolName } = part
  if (part.type === 'tool-result') {
    const output = { type: part.isError ? 'error-json' : 'json', value: part.result } as const
    return [{ type: 'tool-result', toolCallId, toolName, output, providerOptions }]
  }
  if (!part.providerExecuted) return [{ type: 'own-call', providerOptions }]
  const input: unknown = JSON.parse(part.input)
  return [{ type: 'tool-call', toolCallId, toolName, input, providerExecuted: true, providerOptions }]
}

/** Adds `provider_parts`, unless the message says all that they would. */
export function withProviderParts(message: Message, content: readonly LanguageModelV3Content[]): Message {
  const parts = content.flatMap(toProviderPart)
  const saysMore = parts.some(({ type, providerOptions }) => providerOptions || !type.startsWith('own-'))
  return saysMore ? { ...message, provider_parts: parts } : message
}

/** The message as a chat server is sent it, and as it is recorded. */
export function withoutProviderParts(message: Message): Message {
  if (!('provider_parts' in message)) return message
  const { provider_parts, ...rest } = message
  return rest
}

function replyParts({ content, tool_calls = [], provider_parts }: Message): ReplyPart[] {
  const calls = tool_calls.map(({ id, function: called }): LanguageModelV3ToolCallPart => {
    // The arguments have been repaired, and the packages cannot write a bigint.
    return { type: 'tool-call', toolCallId: id, toolName: called.name, input: JSON.parse(called.arguments) }
  })
  let text = textOf(toParts(content))
  const parts = (objectsIn(provider_parts) as ProviderPart[]).flatMap((part): ReplyPart[] => {
    const { providerOptions } = part
    if (part.type === 'own-call') return calls.splice(0, 1).map((call) => ({ ...call, providerOptions }))
    if (part.type !== 'own-text') return [part]
    const own = text.slice(0, part.length)
    text = text.slice(part.length)
    return [{ type: 'text', text: own, providerOptions }]
  })
  return [...parts, { type: 'text', text } as const, ...calls].filter(isNotBlank)
}

/** Anthropic refuses a blank text block. */
function isNotBlank(part: ReplyPart): boolean {
  return part.type !== 'text' || part.text.trim() !== ''
}

function filePart(url: string, unknownType: string, filename?: string): LanguageModelV3FilePart {
  const { media_type: mediaType = unknownType, base64: data = new URL(url) } = readDataUrl(url) ?? {}
  return { type: 'file', mediaType, filename, data }
}

function userPart(given: unknown): UserPart {
  const { cache_control } = fieldsOf(given)
  const [converted] = toParts([
    typeof given === 'string' ? { type: 'text', text: given } : given,
  ]) as unknown[]
  const { type, text, image_url, file, input_audio } = fieldsOf(converted)
  const options = cache_control
    ? { providerOptions: { anthropic: { cacheControl: cache_control } } as never }
    : {}
  if (type === 'image_url') return { ...filePart(toText(fieldsOf(image_url).url), 'image/*'), ...options }
  if (type === 'file') {
    const { file_data, filename } = fieldsOf(file)
    return { ...filePart(toText(file_data), 'application/pdf', toText(filename) || undefined), ...options }
  }
  const { data, format } = fieldsOf(input_audio)
  if (type === 'input_audio')
    return { type: 'file', mediaType: `audio/${toText(format)}`, data: toText(data) }
  return { type: 'text', text: toText(type === 'text' ? text : converted), ...options }
}

function userParts(content: unknown): UserPart[] {
  return (Array.isArray(content) ? content : [toText(content)]).map(userPart).filter(isNotBlank)
}

function toolOutput({ content, is_error }: Message): LanguageModelV3ToolResultOutput {
  if (!Array.isArray(content)) return { type: is_error ? 'error-text' : 'text', value: toText(content) }
  const value = userParts(content).map((part) => {
    if (part.type === 'text') return part
    const kind = part.mediaType.startsWith('image/') ? 'image' : 'file'
    if (part.data instanceof URL) return { type: `${kind}-url`, url: part.data.href } as const
    return { type: `${kind}-data`, data: String(part.data), mediaType: part.mediaType } as const
  })
  return { type: 'content', value }
}

function isSystem({ role }: Message): boolean {
  return role === 'system' || role === 'developer'
}

/** Gemini wants the results of one reply's calls in one message. */
function withResultsTogether(turns: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const joined: LanguageModelV3Prompt = []
  for (const turn of turns) {
    const last = joined.at(-1)
    if (last?.role === 'tool' && turn.role === 'tool') last.content.push(...turn.content)
    else joined.push(turn)
  }
  return joined
}

/** Most providers take instructions only before the conversation, so they go there unless `keepsOrder`. */
export function toPrompt(messages: readonly Message[], { keepsOrder = false } = {}): LanguageModelV3Prompt {
  const toolNames = new Map<string | undefined, string>()
  const ordered = keepsOrder
    ? messages
    : [...messages.filter(isSystem), ...messages.filter((each) => !isSystem(each))]
  const turns = ordered.flatMap((message): LanguageModelV3Message[] => {
    if (isSystem(message)) {
      const texts = userParts(message.content).filter((part) => part.type === 'text')
      return texts.map(({ text, providerOptions }) => ({ role: 'system', content: text, providerOptions }))
    }
    if (message.role === 'tool') {
      const { tool_call_id: toolCallId = '' } = message
      const toolName = toolNames.get(toolCallId) ?? 'unknown'
      return [
        {
          role: 'tool',
          content: [{ type: 'tool-result', toolCallId, toolName, output: toolOutput(message) }],
        },
      ]
    }
    for (const call of message.tool_calls ?? []) toolNames.set(call.id, call.function.name)
    const turn: LanguageModelV3Message =
      message.role === 'assistant'
        ? { role: 'assistant', content: replyParts(message) }
        : { role: 'user', content: userParts(message.content) }
    return turn.content.length > 0 ? [turn] : []
  })
  return withResultsTogether(turns)
}
