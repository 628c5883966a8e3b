import { isDeepStrictEqual } from 'node:util'
import type { EpisodeRecord, Message, ToolCall } from '@/lib/domain/trial/episode'
import { toArgumentsObject } from '@/lib/domain/trial/tool-arguments'
import { parseJsonOrNull, toText } from '@/lib/values/json'
import { decodeJson, readReply, readRequest, toolNames } from '@/lib/wire/logged-call'
import { EpisodeBuilder } from '../import/episode-builder'
import type { MediaFiles } from '../media/media-files'
import type { Calls } from './calls'
import type { PlacedSpan, Span } from './span'

export function timeOf(milliseconds: number | null | undefined): string | null {
  return typeof milliseconds === 'number' ? new Date(milliseconds).toISOString() : null
}

function timingOf({ start, end }: Span): { at: string | null; durationMs: number | null } {
  const isTimed = start !== null && end !== null && end >= start
  return { at: timeOf(start), durationMs: isTimed ? Math.round(end - start) : null }
}

/** The AI SDK records a result as JSON even when it is a text, which the model gets without the quotes. */
function toolResultOf({ output }: Span): unknown {
  const isQuoted = typeof output === 'string' && output.startsWith('"')
  return isQuoted ? (parseJsonOrNull(output) ?? output) : decodeJson(output)
}

/** The calls and tools of the Agent, or of one subagent. */
class SpanConversation {
  private unanswered: ToolCall[] = []

  constructor(
    readonly episode: EpisodeBuilder,
    private readonly media: MediaFiles,
  ) {}

  addCall(span: Span): void {
    const { model, error, usage } = span
    const common = { ...timingOf(span), model, error, usage: usage ?? undefined }
    if (span.kind === 'embedding')
      return this.episode.reply({ ...common, text: '', toolCalls: [], request: [] })
    const request = readRequest(span.input, span.instructions)
    const messages = this.media.extract(request.messages)
    const reply = readReply(span.output)
    this.addResultsAmong(messages)
    this.episode.reply({
      ...common,
      ...reply,
      finishReason: span.finishReason ?? reply.finishReason,
      tools: span.tools ? toolNames(span.tools) : request.tools,
      request: messages.length > 0 ? messages : undefined,
    })
    this.unanswered.push(...reply.toolCalls)
  }

  addTool(span: Span): void {
    const input = decodeJson(span.input)
    // Bare text, such as a search's query, would pass for arguments that are malformed.
    const given = toText(typeof input === 'string' && input !== '' ? { input } : input)
    const named = this.unanswered.filter((call) => call.function.name === span.name)
    const call =
      this.unanswered.find(({ id }) => id === span.callId) ??
      named.find((each) =>
        isDeepStrictEqual(toArgumentsObject(each.function.arguments), toArgumentsObject(given)),
      ) ??
      named[0]
    this.unanswered = this.unanswered.filter((each) => each !== call)
    this.episode.result({
      ...timingOf(span),
      callId: call?.id ?? span.callId,
      action: span.name,
      arguments: given || call?.function.arguments,
      observation: this.media.extract(toolResultOf(span)),
      error: span.error,
    })
  }

  /** A tool that has no span of its own shows only in the next request. */
  private addResultsAmong(request: readonly Message[]): void {
    if (request.length === 0) return
    for (const { id, function: called } of this.unanswered.splice(0)) {
      const answer = request.findLast(({ role, tool_call_id }) => role === 'tool' && tool_call_id === id)
      if (answer)
        this.episode.result({
          callId: id,
          action: called.name,
          arguments: called.arguments,
          observation: answer.content,
        })
    }
  }
}

/** The model calls and tools among the spans. What happens within a tool is a subagent's. */
export function readEpisode(
  spans: readonly PlacedSpan[],
  { calls }: Calls,
  media: MediaFiles,
): { records: EpisodeRecord[]; turns: number | null } {
  const main = new SpanConversation(new EpisodeBuilder(), media)
  const within = new Map<PlacedSpan | null, SpanConversation>()
  for (const span of spans) {
    const conversation = within.get(span.parent) ?? main
    const call = calls.get(span)
    // A framework and the tool's own client may each record the same use of it.
    const isTool = span.kind === 'tool' && !(span.parent?.kind === 'tool' && span.parent.name === span.name)
    if (call) conversation.addCall(call)
    else if (isTool) conversation.addTool(span)
    within.set(span, isTool ? new SpanConversation(conversation.episode.subagent(), media) : conversation)
  }
  return { records: main.episode.records, turns: main.episode.turns }
}
