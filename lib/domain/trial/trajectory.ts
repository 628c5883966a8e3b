import { toText } from '@/lib/values/json'
import type { EpisodeRecord, Message, ModelCallRecord, StepRecord } from './episode'
import { FreshMessages } from './fresh-messages'
import type { CallUsage } from '../spend/usage'

interface Payloads {
  message: { role: string; content: unknown; error?: string }
  reasoning: { reasoning: string }
  /** `arguments` is JSON text as the model wrote it, and may be malformed. */
  action: { name: string; arguments: string; tool_call_id: string | null }
  tool_result: { name: string | null; tool_call_id: string | null; content: unknown; error: string | null }
  /** What the Environment showed, where it answers no one action. */
  observation: { content: unknown; error: string | null }
  reward: { reward: number }
  cost: CallUsage & { model: string | null }
  timing: { duration_ms: number }
}

type EventContent = { [Kind in keyof Payloads]: { kind: Kind; payload: Payloads[Kind] } }[keyof Payloads]

export type TrajectoryEvent = EventContent & {
  /** From 0. */
  sequence: number
  /** The `sequence` of the episode record that it came from. */
  record: number
  /** For a subagent's event, the record that started the subagent. */
  parent: number | null
  turn: number | null
  at: string | null
}

export interface Trajectory {
  schema_version: '1'
  events: TrajectoryEvent[]
}

/** One Agent's or subagent's share of an episode. It remembers what it has reported, so that no event is repeated. */
class Conversation {
  private seenMessages = 0
  private readonly fresh = new FreshMessages()
  private unanswered: Payloads['action'][] = []
  /** An import gives each message a record of its own, and its requests only repeat them. */
  private hasMessageRecords = false;

  *contentsOf(record: EpisodeRecord): Generator<EventContent> {
    if (record.kind === 'model.call') yield* this.ofCall(record)
    else if (record.kind === 'environment.step') yield* this.ofStep(record)
    else if (record.kind === 'environment.reset') {
      yield { kind: 'observation', payload: { content: record.observation, error: record.error } }
    } else {
      this.hasMessageRecords ||= this.seenMessages === 0
      yield { kind: 'message', payload: { role: record.role, content: record.content } }
    }
    if (record.duration_ms !== null) yield { kind: 'timing', payload: { duration_ms: record.duration_ms } }
  }

  private *ofCall(call: ModelCallRecord): Generator<EventContent> {
    const { text, reasoning, error, usage, model } = call
    const unseen = this.fresh.takeFrom(call)
    if (!call.reconstructed && !this.hasMessageRecords)
      for (const message of unseen) yield* this.ofRequest(message)
    this.seenMessages = call.message_count
    if (reasoning) yield { kind: 'reasoning', payload: { reasoning } }
    if (text || error)
      yield { kind: 'message', payload: { role: 'assistant', content: text, ...(error && { error }) } }
    this.unanswered = call.tool_calls.map(({ id, function: called }) => ({ ...called, tool_call_id: id }))
    for (const payload of this.unanswered) yield { kind: 'action', payload }
    if (Object.values(usage).some((figure) => figure !== null))
      yield { kind: 'cost', payload: { model, ...usage } }
  }

  /** A tool that the Harness ran itself has no step, and shows only in the next request. */
  private *ofRequest({ role, content = null, tool_call_id }: Message): Generator<EventContent> {
    if (role === 'tool') {
      const call = this.answer((each) => each.tool_call_id === tool_call_id)
      if (call)
        yield {
          kind: 'tool_result',
          payload: { name: call.name, tool_call_id: call.tool_call_id, content, error: null },
        }
    } else if (role !== 'assistant' || this.seenMessages === 0) {
      yield { kind: 'message', payload: { role, content } }
    }
  }

  private *ofStep(step: StepRecord): Generator<EventContent> {
    const { action: name, observation: content, error, reward } = step
    const call = this.answer((each) =>
      step.tool_call_id ? each.tool_call_id === step.tool_call_id : each.name === name,
    )
    const tool_call_id = step.tool_call_id ?? call?.tool_call_id ?? null
    if (name && !call)
      yield { kind: 'action', payload: { name, arguments: toText(step.arguments), tool_call_id } }
    if (name || tool_call_id)
      yield { kind: 'tool_result', payload: { name: name || null, tool_call_id, content, error } }
    else yield { kind: 'observation', payload: { content, error } }
    if (reward !== null) yield { kind: 'reward', payload: { reward } }
  }

  private answer(isAnswered: (call: Payloads['action']) => boolean): Payloads['action'] | undefined {
    const call = this.unanswered.find(isAnswered)
    this.unanswered = this.unanswered.filter((each) => each !== call)
    return call
  }
}

/** What an episode lacks gives no event. */
export function trajectoryOf(records: readonly EpisodeRecord[]): Trajectory {
  const conversations = new Map<number | null, Conversation>()
  const events: TrajectoryEvent[] = []
  for (const record of records) {
    const { sequence, parent = null, turn, started_at: at } = record
    const conversation = conversations.get(parent) ?? new Conversation()
    conversations.set(parent, conversation)
    for (const content of conversation.contentsOf(record)) {
      events.push({ sequence: events.length, ...content, record: sequence, parent, turn, at })
    }
  }
  return { schema_version: '1', events }
}
