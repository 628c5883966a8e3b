import type { EpisodeRecord, ModelCallRecord, ResetRecord, StepRecord } from '@/lib/domain/trial/episode'
import { readArguments } from '@/lib/domain/trial/tool-arguments'
import { isPlainObject, toText } from '@/lib/values/json'

/** A `prompt` is whatever a request holds but the model's own replies, and the names of its tools. */
export type MoveKind = 'first_observation' | 'prompt' | 'action' | 'result' | 'answer'

/** One thing that an Agent was given, did or said, in a form that two episodes can be compared by. */
export interface Move {
  kind: MoveKind
  /** Of the record that holds it. */
  sequence: number
  /** An action's name, or a message's role. */
  name: string
  content: unknown
}

export interface ComparedEpisode {
  records: AsyncIterable<EpisodeRecord> | Iterable<EpisodeRecord>
  /** By path. Images are numbered in each execution, so one path may name two different pictures. */
  artifactDigests: ReadonlyMap<string, string>
}

type BareMove = Omit<Move, 'sequence'>

/** The Agent's or one subagent's share of an episode. A tool call and the step that carries it out are one action. */
class MoveReader {
  private unansweredCalls = 0
  /** Those of the latest request. Null before the first. */
  private tools: string | null = null;

  *movesOf(record: EpisodeRecord): Generator<BareMove> {
    if (record.kind === 'model.call') yield* this.ofCall(record)
    else if (record.kind === 'environment.reset') yield observed('first_observation', record)
    else if (record.kind === 'environment.step') {
      if (this.unansweredCalls > 0) this.unansweredCalls -= 1
      else if (record.action !== '') yield { kind: 'action', name: record.action, content: record.arguments }
      yield observed('result', record)
    } else if (record.role === 'assistant') yield* answered(toText(record.content))
    else if (record.role === 'tool') yield { kind: 'result', name: '', content: record.content }
    else yield { kind: 'prompt', name: record.role, content: record.content }
  }

  private *ofCall(call: ModelCallRecord): Generator<BareMove> {
    // A reconstructed request only repeats the records that it was made from.
    if (!call.reconstructed) yield* this.ofRequest(call)
    yield* answered(call.text)
    this.unansweredCalls = call.tool_calls.length
    for (const { name, arguments: text } of call.tool_calls.map((each) => each.function))
      yield { kind: 'action', name, content: readArguments(text) ?? text }
  }

  private *ofRequest({ messages, tools }: ModelCallRecord): Generator<BareMove> {
    // A tool that the Harness ran itself has no step, and its result shows only in the next request.
    const results = this.unansweredCalls > 0 ? messages.filter(({ role }) => role === 'tool') : []
    for (const { content } of results.slice(-this.unansweredCalls))
      yield { kind: 'result', name: '', content }
    // Replies in the first request are examples that the Harness wrote.
    for (const { role, content } of messages)
      if (role !== 'assistant' || this.tools === null) yield { kind: 'prompt', name: role, content }
    const offered = tools.toSorted().join(', ')
    if (offered !== (this.tools ?? '')) yield { kind: 'prompt', name: 'tools', content: offered }
    this.tools = offered
  }
}

function observed(kind: MoveKind, { observation, error }: ResetRecord | StepRecord): BareMove {
  if (error === null) return { kind, name: '', content: observation }
  return { kind, name: 'Error:', content: (observation ?? '') === '' ? error : { error, observation } }
}

function* answered(text: string): Generator<BareMove> {
  if (text.trim() !== '') yield { kind: 'answer', name: '', content: text.trim() }
}

function withDigests(content: unknown, digests: ComparedEpisode['artifactDigests']): unknown {
  if (!Array.isArray(content)) return content ?? ''
  return content.map((part: unknown) => {
    const digest = isPlainObject(part) && typeof part.artifact === 'string' && digests.get(part.artifact)
    return digest ? { ...part, artifact: digest } : part
  })
}

/** A subagent's moves count where they stand. */
export async function* movesOf({ records, artifactDigests }: ComparedEpisode): AsyncGenerator<Move, void> {
  const readers = new Map<number | undefined, MoveReader>()
  for await (const record of records) {
    const reader = readers.get(record.parent) ?? new MoveReader()
    readers.set(record.parent, reader)
    for (const move of reader.movesOf(record))
      yield { ...move, sequence: record.sequence, content: withDigests(move.content, artifactDigests) }
  }
}
