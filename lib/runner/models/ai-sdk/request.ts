import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3TextPart,
  LanguageModelV3ToolResultOutput,
} from '@ai-sdk/provider'
import { REASONING_LEVELS } from '@/lib/contracts/harness'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { fieldsOf, objectsIn, parseJson, toText } from '@/lib/values/json'
import { assistantMessage } from '@/lib/wire/conversation'
import type { CallRequest } from '../model'

/** The key of our metadata on a tool call, which the AI SDK hands back with the next request. */
export const PROVIDER = 'trialbook'

type Parts<Role> = Extract<LanguageModelV3Message, { role: Role }>['content']

function urlOf({ data, mediaType }: LanguageModelV3FilePart): string {
  if (data instanceof URL) return data.href
  const base64 = typeof data === 'string' ? data : Buffer.from(data).toString('base64')
  return `data:${mediaType === 'image/*' ? 'image/jpeg' : mediaType};base64,${base64}`
}

function userPart(part: LanguageModelV3TextPart | LanguageModelV3FilePart): unknown {
  if (part.type === 'text') return { type: 'text', text: part.text }
  if (part.mediaType.startsWith('image/')) return { type: 'image_url', image_url: { url: urlOf(part) } }
  return { type: 'file', file: { filename: part.filename ?? 'file', file_data: urlOf(part) } }
}

function userMessage(parts: Parts<'user'>): Message {
  const [first] = parts
  return {
    role: 'user',
    content: parts.length === 1 && first?.type === 'text' ? first.text : parts.map(userPart),
  }
}

/** What the AI SDK has no place for, such as signed reasoning, is restored from the metadata. */
function replyMessage(parts: Parts<'assistant'>): Message {
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('')
  const calls = parts.filter((part) => part.type === 'tool-call')
  const kept = calls.map((call) => call.providerOptions?.[PROVIDER]?.message).find(Boolean)
  const original = kept ? (parseJson(toText(kept)) as Message) : null
  const toolCalls = calls.map(({ toolCallId, toolName, input }): ToolCall => ({
    ...original?.tool_calls?.find(({ id }) => id === toolCallId),
    id: toolCallId,
    type: 'function',
    function: { name: toolName, arguments: toText(input) },
  }))
  return { ...original, ...assistantMessage(text, toolCalls) }
}

function textOfOutput(output: LanguageModelV3ToolResultOutput): string {
  return output.type === 'execution-denied' ? (output.reason ?? 'The call was denied.') : toText(output.value)
}

function messagesOf(message: LanguageModelV3Message): Message[] {
  switch (message.role) {
    case 'system':
      return [{ role: 'system', content: message.content }]
    case 'user':
      return [userMessage(message.content)]
    case 'assistant':
      return [replyMessage(message.content)]
    case 'tool':
      return message.content
        .filter((part) => part.type === 'tool-result')
        .map((part) => ({ role: 'tool', tool_call_id: part.toolCallId, content: textOfOutput(part.output) }))
  }
}

function hasOwnOptions({ providerOptions, content }: LanguageModelV3Message): boolean {
  const all = [providerOptions, ...objectsIn(content).map((part) => part.providerOptions)]
  return all.some((options) => Object.keys(fieldsOf(options)).some((name) => name !== PROVIDER))
}

/** The AI SDK sets a user agent by itself. */
function asksNothingOfProvider(name: string, value: unknown): boolean {
  if (name === 'headers') return Object.keys(fieldsOf(value)).every((header) => header === 'user-agent')
  return value === undefined || name === 'abortSignal' || name === 'includeRawChunks'
}

/** Whatever this does not know, such as a setting of a later AI SDK, is named in `unsent`. */
export function requestOf(options: LanguageModelV3CallOptions & { reasoning?: string }): CallRequest {
  const { prompt, tools = [], toolChoice, responseFormat, reasoning, ...settings } = options
  const { temperature, maxOutputTokens, topP, stopSequences, ...rare } = settings
  const { topK, presencePenalty, frequencyPenalty, seed, providerOptions, ...unknown } = rare
  const level = REASONING_LEVELS.find((each) => each === reasoning)
  return {
    messages: prompt.flatMap(messagesOf),
    tools: tools
      .filter((tool) => tool.type === 'function')
      .map(({ name, description = '', inputSchema }) => ({
        name,
        description,
        parameters: { ...inputSchema },
      })),
    toolChoice: toolChoice?.type === 'tool' ? { name: toolChoice.toolName } : toolChoice?.type,
    json:
      responseFormat?.type === 'json' ? !responseFormat.schema || { ...responseFormat.schema } : undefined,
    temperature,
    maxOutputTokens,
    topP,
    stopSequences,
    reasoning: level,
    sdkOptions: { topK, presencePenalty, frequencyPenalty, seed, providerOptions },
    unsent: [
      ...Object.entries(unknown).flatMap(([name, value]) => (asksNothingOfProvider(name, value) ? [] : name)),
      ...(level || !reasoning || reasoning === 'provider-default' ? [] : ['reasoning']),
      ...tools.filter(({ type }) => type !== 'function').map(({ name }) => `tools.${name}`),
      ...(prompt.some(hasOwnOptions) ? ['providerOptions of a message'] : []),
    ],
  }
}
