import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3TextPart,
  LanguageModelV3ToolResultOutput,
  SharedV3Warning,
} from '@ai-sdk/provider'
import type { ModelRequest } from '@/lib/contracts/harness'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { parseJson, toText } from '@/lib/values/json'
import { assistantMessage } from '../protocols/openai-chat'

/** The key of our metadata on a tool call, which the AI SDK hands back with the next request. */
export const PROVIDER = 'trialbook'

const UNSUPPORTED_SETTINGS = ['topK', 'presencePenalty', 'frequencyPenalty', 'seed'] as const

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

export function requestOf(options: LanguageModelV3CallOptions): ModelRequest {
  const { prompt, tools = [], toolChoice, responseFormat } = options
  const { temperature, maxOutputTokens, topP, stopSequences } = options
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
  }
}

export function warningsOf(options: LanguageModelV3CallOptions): SharedV3Warning[] {
  const features = [
    ...UNSUPPORTED_SETTINGS.filter((name) => options[name] !== undefined),
    ...Object.keys(options.providerOptions ?? {}).map((name) => `providerOptions.${name}`),
    ...(options.tools ?? []).filter(({ type }) => type !== 'function').map(({ name }) => `tool ${name}`),
  ]
  const details = "It was not sent. A provider's own fields go in the Agent's `extraBody`."
  return features.map((feature) => ({ type: 'unsupported', feature, details }))
}
