import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { EpisodeBuilder } from '../import/episode-builder'
import { type ContentReader, reasoningOf, textOf, toolCallsOf } from './content'
import { Conversation } from './conversation'
import { inRanges, type InspectEvent, type InspectMessage, type Sample } from './sample'
import { enclosing, type PlacedEvent, type Span, type Transcript } from './spans'

interface Episode {
  records: EpisodeRecord[]
  turns: number | null
}

type Messages = Pick<Sample, 'messages' | 'pool'>

/** The outermost agent is the Agent itself. */
function startsSubagent({ type, parent }: Span): boolean {
  return type === 'subtask' || (type === 'agent' && enclosing(parent, 'agent') !== null)
}

function fromEvents(events: PlacedEvent[], { messages, pool }: Messages, reader: ContentReader): Episode {
  const main = new Conversation([], reader)
  const steps = new Map<InspectEvent, EpisodeRecord>()
  const subagents = new Map<Span, Conversation>()

  function conversationIn(span: Span | null): Conversation {
    if (span === null) return main
    const outer = conversationIn(span.parent)
    if (!span.call && !startsSubagent(span)) return outer
    const subagent = subagents.get(span) ?? outer.subagent(span.call ? steps.get(span.call) : outer.latest)
    subagents.set(span, subagent)
    return subagent
  }

  for (const { event, span } of events) {
    const conversation = conversationIn(span)
    if (event.event === 'tool') steps.set(event, conversation.act(event))
    else conversation.call(event, [...event.input, ...inRanges(pool, event.input_refs)])
  }
  main.findAnswers(messages)
  return main
}

function fromMessages(messages: readonly InspectMessage[], reader: ContentReader): Episode {
  const episode = new EpisodeBuilder()
  for (const message of messages) {
    const { role, content, model, tool_call_id, error } = message
    if (role === 'assistant') {
      episode.reply({
        text: textOf(content),
        reasoning: reasoningOf(content),
        toolCalls: toolCallsOf(message),
        model,
      })
    } else if (role === 'tool') {
      episode.result({ observation: reader.content(content), callId: tool_call_id, action: message.function })
      Object.assign(episode.records.at(-1) ?? {}, { error })
    } else episode.message(role, reader.content(content))
  }
  return episode
}

/** What the Agent did, without its graders. A log with no events has only the final conversation to tell it. */
export function readEpisode(transcript: Transcript, sample: Messages, reader: ContentReader): Episode {
  const own = transcript.events.filter(({ span }) => !enclosing(span, 'scorer'))
  return own.length > 0 ? fromEvents(own, sample, reader) : fromMessages(sample.messages, reader)
}
