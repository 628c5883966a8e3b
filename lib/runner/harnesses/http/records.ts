import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { type EpisodeRecord, EPISODE_SCHEMA, type Message } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import type { ServiceReply } from './reply'

type ReportedMessage = NonNullable<ServiceReply['messages']>[number]

function textOf(content: unknown): string {
  if (!Array.isArray(content)) return toText(content ?? '')
  return content
    .map((part) => toText(isPlainObject(part) && part.type === 'text' ? part.text : part))
    .join('\n')
}

/** Many frameworks give the whole history back, and what was posted is in the record already. */
export function newMessages(
  reported: readonly ReportedMessage[],
  posted: readonly Message[],
): ReportedMessage[] {
  const last = posted.at(-1)
  const isLast = ({ role, content }: ReportedMessage): boolean =>
    role === last?.role && textOf(content) === textOf(last.content)
  const end = reported.findLastIndex(isLast)
  // The service's system prompt comes with every reply, and is recorded only from the first.
  const prompts = posted.length === 1 ? reported.slice(0, Math.max(end, 0)) : []
  return [...prompts, ...reported.slice(end + 1)]
}

/**
 * A message as the service tells it, with no times. None becomes a step: Verifiers must be able to trust
 * that a step is something the Environment did.
 */
export function recordOfMessage(
  { role, content = null, tool_calls }: ReportedMessage,
  place: { sequence: number; turn: number },
): EpisodeRecord {
  const head = {
    schema: EPISODE_SCHEMA,
    ...place,
    started_at: null,
    ended_at: null,
    duration_ms: null,
    error: null,
  } as const
  if (role !== 'assistant') return { ...head, kind: 'message', role, content }
  return {
    ...head,
    kind: 'model.call',
    model: null,
    messages: [],
    messages_offset: 0,
    message_count: 0,
    tools: [],
    reconstructed: true,
    text: textOf(content),
    tool_calls: tool_calls ?? [],
    finish_reason: null,
    usage: UNREPORTED_CALL,
  }
}
