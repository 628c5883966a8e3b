import type { ToolCall } from '@/lib/domain/trial/episode'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { textOf } from '../atif/content'
import type { EpisodeBuilder } from '../import/episode-builder'
import { reasoningOf, sortContent, toParts, toToolCall } from './content'
import { InlineImages } from './images'
import type { ChatMessage } from './message'

interface Options {
  images?: InlineImages
  tools?: string[]
}

function blocksOf({ content }: ChatMessage): unknown[] {
  if (Array.isArray(content)) return content
  return content ? [{ type: 'text', text: textOf(content) }] : []
}

function finishReasonOf({
  refusal,
  finish_reason,
  stop_reason,
  incomplete_details,
}: ChatMessage): string | null {
  return refusal ? 'content_filter' : (finish_reason ?? stop_reason ?? incomplete_details?.reason ?? null)
}

/** One reply may be listed in pieces, and each may repeat the usage of the whole. */
function joinPieces(messages: readonly ChatMessage[]): ChatMessage[] {
  const joined: ChatMessage[] = []
  for (const message of messages) {
    const last = joined.at(-1)
    const isSameReply =
      last?.role === 'assistant' &&
      message.role === 'assistant' &&
      (last.isPiece || message.isPiece || (message.id !== null && message.id === last.id && !last.tool_calls))
    if (!isSameReply) joined.push(message)
    else {
      const content = [...blocksOf(last), ...blocksOf(message)]
      joined[joined.length - 1] = { ...message, content, usage: message.usage ?? last.usage }
    }
  }
  return joined
}

/** Adds messages in the shapes of OpenAI or Anthropic to an episode. */
export function addMessages(
  episode: EpisodeBuilder,
  messages: readonly ChatMessage[],
  { images = new InlineImages(), tools }: Options = {},
): void {
  let unanswered: ToolCall[] = []
  const counted = new Set<string | null>()

  function addResult({ content, tool_call_id, name, timestamp }: ChatMessage): void {
    // Older transcripts tie a result to its call by the tool's name, or only by order.
    const call = unanswered.find(({ id, function: called }) =>
      tool_call_id ? id === tool_call_id : name === null || called.name === name,
    )
    unanswered = unanswered.filter((each) => each !== call)
    const callId = tool_call_id ?? call?.id
    episode.result({ observation: toParts(content, images), callId, action: name, at: timestamp })
  }

  function addSaid(message: ChatMessage, index: number): void {
    const { role, timestamp: at, function_call } = message
    const { said, reasoning, calls, results } = sortContent(message.content, images)
    if (role === 'assistant') {
      const listed = (message.tool_calls ?? (function_call ? [function_call] : [])).map(toToolCall)
      unanswered = (listed.length > 0 ? listed : calls).map((call, position) => ({
        ...call,
        id: call.id || `call-${index}-${position}`,
      }))
      const usage = (!counted.has(message.id) && message.usage) || UNREPORTED_CALL
      if (message.id !== null && message.usage) counted.add(message.id)
      const thoughts = [...reasoning, ...(message.thinking_blocks ?? []).flatMap(reasoningOf)].join('\n\n')
      episode.reply({
        at,
        tools,
        model: message.model,
        text: textOf(said ?? message.refusal),
        reasoning: message.reasoning_content || message.reasoning || thoughts || null,
        toolCalls: unanswered,
        finishReason: finishReasonOf(message),
        usage: { ...usage, cost_usd: usage.cost_usd ?? message.cost },
      })
    }
    for (const result of results) episode.result({ ...result, at })
    if (role !== 'assistant' && (said !== null || results.length === 0)) episode.message(role, said, { at })
  }

  for (const [index, message] of joinPieces(messages).entries()) {
    if (message.role === 'tool') addResult(message)
    else addSaid(message, index)
  }
}
