import { isMessageList } from '@/lib/domain/trial/content-parts'
import type {
  EpisodeRecord,
  Message,
  ModelCallRecord,
  ResetRecord,
  StepRecord,
} from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import { escapePattern } from '@/lib/values/pattern'

/** What the recorded requests show of an observation. */
export type Delivery =
  /**
   * `altered`: the request holds a part of it, or other words in its place. `call_failed`: only calls that failed
   * hold it, of which this is the first. `turn` is null within a subagent.
   */
  | { state: 'reached' | 'altered' | 'call_failed'; record: number; turn: number | null }
  /** The search stopped at this record, short of the episode's end. */
  | { state: 'not_found_by'; record: number }
  | { state: 'absent' | 'no_later_call' | 'no_calls' | 'reconstructed' }

type Observed = ResetRecord | StepRecord

/** A text this long does not appear by chance. A shorter one must match as a whole word. */
const DISTINCTIVE_LENGTH = 24
/** A Harness that shortens a long text keeps at least this much of one end. */
const END_LENGTH = 80

/** The values within a value. A content part's `type` is framing. */
function piecesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(piecesOf)
  if (!isPlainObject(value)) return [toText(value).trim()].filter(Boolean)
  const isPart = value.type === 'text' || value.type === 'image_url' || 'artifact' in value
  return Object.entries(value).flatMap(([key, item]) => (isPart && key === 'type' ? [] : piecesOf(item)))
}

function holds(text: string, piece: string): boolean {
  return [piece, JSON.stringify(piece).slice(1, -1)].some((spelling) => {
    if (piece.length >= DISTINCTIVE_LENGTH) return text.includes(spelling)
    return new RegExp(`(?<!\\w)${escapePattern(spelling)}(?!\\w)`).test(text)
  })
}

function holdsPartOf(text: string, piece: string): boolean {
  const ends = [piece.slice(0, END_LENGTH), piece.slice(-END_LENGTH)]
  return piece.length >= DISTINCTIVE_LENGTH && ends.some((end) => holds(text, end))
}

function textOf(messages: Message[]): string {
  return messages.flatMap(({ content }) => piecesOf(content)).join('\n')
}

/** A chat is found by what the model is told in it, since its own words are not looked among. */
function toldIn(observation: unknown): unknown {
  if (!isMessageList(observation)) return observation
  return observation.flatMap(({ role, content }) => (role === 'assistant' ? [] : [content]))
}

function findIn(call: ModelCallRecord, observed: Observed, pieces: string[]): 'reached' | 'altered' | null {
  const id = observed.kind === 'environment.step' ? observed.tool_call_id : undefined
  const isOwnCall = call.parent === observed.parent
  const answers = call.messages.filter(({ tool_call_id }) => isOwnCall && id && tool_call_id === id).slice(-1)
  // The model's own words, and the answers to other calls, are not this observation however alike they read.
  const others = call.messages.filter(
    ({ role, tool_call_id }) => role !== 'assistant' && !(id && tool_call_id),
  )
  const text = textOf([...answers, ...others])
  const holdsAll = (within: string): boolean => pieces.every((piece) => holds(within, piece))
  const isDistinctive = pieces.some((piece) => piece.length >= DISTINCTIVE_LENGTH)
  // Some providers take images only from the user, so a result's may come in the message after it.
  const mayHaveMoved = isDistinctive || Array.isArray(observed.observation)
  if (answers.length > 0) return holdsAll(mayHaveMoved ? text : textOf(answers)) ? 'reached' : 'altered'
  if (isDistinctive && holdsAll(text)) return 'reached'
  if (isOwnCall && pieces.length > 0) {
    const lastReply = call.messages.findLastIndex(({ role }) => role === 'assistant')
    const latest = others.filter((message) => call.messages.lastIndexOf(message) > lastReply)
    if (holdsAll(isMessageList(observed.observation) ? text : textOf(latest))) return 'reached'
  }
  return pieces.some((piece) => holdsPartOf(text, piece)) ? 'altered' : null
}

/** A call stores only what is new since the previous request, so a retry leaves out what the failed call holds. */
function withMessagesOf(failed: ModelCallRecord | undefined, call: ModelCallRecord): ModelCallRecord {
  if (!failed || call.messages_offset <= failed.messages_offset) return call
  const kept = failed.messages.slice(0, call.messages_offset - failed.messages_offset)
  return { ...call, messages: [...kept, ...call.messages], messages_offset: failed.messages_offset }
}

interface Search {
  pieces: string[]
  hadCall: boolean
  /** By `parent`: the latest request of the Agent or of a subagent, where it held the observation and failed. */
  failedCalls: Map<number | undefined, ModelCallRecord>
}

/** Looks for observations in the requests after them. Give it an episode's records in order, from any point. */
export class DeliverySearch {
  private readonly found = new Map<number, Delivery>()
  private readonly sought = new Map<Observed, Search>()

  get isDone(): boolean {
    return this.sought.size === 0
  }

  add(record: EpisodeRecord): void {
    if (record.kind === 'model.call') return this.lookIn(record)
    if (record.kind === 'message') return
    const { observation, error } = record
    const pieces = [piecesOf(toldIn(observation)), piecesOf(error)].find((each) => each.length > 0) ?? []
    // An empty observation has no text to find, so it is matched by its tool call's id.
    if (pieces.length > 0 || 'tool_call_id' in record)
      this.sought.set(record, { pieces, hadCall: false, failedCalls: new Map() })
  }

  /** By sequence. `rest` is for those not found, where more is known than the records given here tell. */
  finish(rest?: Delivery): Map<number, Delivery> {
    for (const [{ sequence }, { hadCall }] of this.sought) {
      if (!this.found.has(sequence))
        this.found.set(sequence, rest ?? { state: hadCall ? 'absent' : 'no_later_call' })
    }
    return this.found
  }

  private lookIn(call: ModelCallRecord): void {
    const place = { record: call.sequence, turn: call.parent === undefined ? call.turn : null }
    for (const [observed, search] of this.sought) {
      search.hadCall = true
      const request = withMessagesOf(search.failedCalls.get(call.parent), call)
      search.failedCalls.delete(call.parent)
      const state = call.reconstructed ? 'reconstructed' : findIn(request, observed, search.pieces)
      if (state === null) continue
      if (call.error !== null) {
        search.failedCalls.set(call.parent, request)
        if (!this.found.has(observed.sequence))
          this.found.set(observed.sequence, { state: 'call_failed', ...place })
        continue
      }
      this.found.set(observed.sequence, state === 'reconstructed' ? { state } : { state, ...place })
      this.sought.delete(observed)
    }
  }
}
