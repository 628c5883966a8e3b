import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { isMessageList } from '@/lib/domain/trial/content-parts'
import type { EpisodeRecord, ModelCallRecord } from '@/lib/domain/trial/episode'
import { readArguments } from '@/lib/domain/trial/tool-arguments'
import { isPlainObject, toText } from '@/lib/values/json'
import { commandInReply, readAction } from './actions'
import { cutValue } from './cut'
import type { Delivery } from './delivery'
import type { RequestMessage } from './requests'

export const RECORDS_PER_PAGE = 40
export const MESSAGES_PER_PAGE = 20

/** A record with all that is needed to draw it alone, so that a timeline can open anywhere. */
export interface TimelineEntry {
  record: EpisodeRecord
  /** The fields of which `record` holds only the start. */
  cut_fields: string[]
  /** Of the whole record, as JSON. */
  bytes: number
  opens_turn: boolean
  /** The record before it is a model call. */
  follows_call: boolean
  /** It is the output of a command. */
  answers_command?: true
  /** It says to a customer just what the model call before it replied. */
  repeats_reply?: true
  /** Indexes of a model call's messages that no earlier record shows. */
  unseen_messages: number[]
  /** How many subagents it is within. */
  depth: number
  /** It is a subagent's, and the record before it is another's. */
  enters_subagent: boolean
  /** Of an observation. */
  delivery: Delivery | null
}

export interface RequestPage {
  /** The index of its first message. */
  from: number
  messages: (RequestMessage & { is_cut: boolean })[]
}

export interface SequenceRange {
  from: number
  to: number
}

/** The page that holds a record. The last page grows while its execution runs. */
export function pageOf(sequence: number, recordCount: number): SequenceRange {
  const from = sequence - ((sequence - 1) % RECORDS_PER_PAGE)
  return { from, to: Math.min(from + RECORDS_PER_PAGE - 1, recordCount) }
}

export type PreviousRecord = Pick<EpisodeRecord, 'kind' | 'parent'> & { observation?: unknown }

/** The indexes of a call's messages that no earlier record shows. */
export function unseenMessages(call: ModelCallRecord, previous: PreviousRecord | undefined): number[] {
  // A reconstructed request was made from the records before it, so it holds nothing else.
  if (call.reconstructed) return []
  const isFirstCall = call.parent === undefined && (call.turn ?? 1) === 1
  const lastReply = isFirstCall ? -1 : call.messages.findLastIndex(({ role }) => role === 'assistant')
  const isSameAgent = previous?.parent === call.parent
  // With no step between two calls, the Harness ran the tools itself, and only the request has their results.
  const showsResults = isFirstCall || (isSameAgent && previous?.kind === 'model.call')
  const startsSubagent = call.parent !== undefined && !isSameAgent
  const observed = previous && 'observation' in previous ? toText(previous.observation) : null
  const chat = new Set(
    isMessageList(previous?.observation) ? previous.observation.map((each) => toText(each)) : [],
  )
  return call.messages.flatMap((message, index) => {
    const { role, content } = message
    if (chat.size > 0 && chat.has(toText(message))) return []
    if (startsSubagent && role === 'system') return [index]
    const isRepeat = index <= lastReply || (role === 'tool' && !showsResults) || toText(content) === observed
    return isRepeat ? [] : [index]
  })
}

/**
 * The sequences of the calls, among these records, that rewrote their request with another system prompt than the last
 * one here. No earlier record shows that prompt, although it stands before the history.
 */
export function findChangedPrompts(records: readonly EpisodeRecord[]): Set<number> {
  const changed = new Set<number>()
  const latest = new Map<number | undefined, string>()
  for (const record of records) {
    if (record.kind !== 'model.call' || record.reconstructed || record.messages_offset > 0) continue
    const [first] = record.messages
    if (first?.role !== 'system' || record.repeats?.[0]?.at === 0) continue
    const prompt = toText(first.content)
    if (prompt !== latest.get(record.parent)) changed.add(record.sequence)
    latest.set(record.parent, prompt)
  }
  return changed
}

function repeatsReply(record: EpisodeRecord, previous: EpisodeRecord | undefined): boolean {
  if (record.kind !== 'environment.step' || !record.customer || previous?.kind !== 'model.call') return false
  return record.arguments.message === previous.text
}

function answersCommand(record: EpisodeRecord, previous: EpisodeRecord | undefined): boolean {
  if (record.kind !== 'environment.step' || record.customer) return false
  if (readAction(record.action, record.arguments).kind === 'command') return true
  if (previous?.kind !== 'model.call') return false
  const calls = previous.tool_calls.filter(({ id }) => record.action === '' || id === record.tool_call_id)
  if (calls.length === 0) return record.action === '' && commandInReply(previous.text) !== null
  return calls.some(({ function: { name, arguments: text } }) => {
    const input = readArguments(text)
    return isPlainObject(input) && readAction(name, input).kind === 'command'
  })
}

/** A record without what the Agent never had: rewards, endings, `info`, views and usage. */
function seenRecord(record: EpisodeRecord): EpisodeRecord {
  switch (record.kind) {
    case 'model.call':
      return { ...record, usage: UNREPORTED_CALL, estimated_cost_usd: null }
    case 'environment.step':
      return { ...record, reward: null, terminated: null, truncated: null, info: {}, view: null }
    case 'environment.reset':
      return { ...record, info: {}, view: null }
    case 'message':
      return record
  }
}

export function asAgentSaw(entry: TimelineEntry): TimelineEntry {
  const cut_fields = entry.cut_fields.filter((field) => field !== 'info' && field !== 'view')
  return { ...entry, record: seenRecord(entry.record), cut_fields }
}

interface RecordContext extends Pick<TimelineEntry, 'bytes' | 'depth' | 'delivery'> {
  previous: EpisodeRecord | undefined
  changesPrompt?: boolean
}

export function toTimelineEntry(
  whole: EpisodeRecord,
  { previous, changesPrompt, ...known }: RecordContext,
): TimelineEntry {
  const unseen = whole.kind === 'model.call' ? unseenMessages(whole, previous) : []
  const starts = Object.entries(whole).flatMap(([field, value]) => {
    const cut = cutValue(value)
    return cut ? [[field, cut.start] as const] : []
  })
  return {
    record: { ...whole, ...Object.fromEntries(starts) },
    cut_fields: starts.map(([field]) => field),
    ...known,
    enters_subagent: whole.parent !== undefined && whole.parent !== previous?.parent,
    opens_turn: whole.turn !== null && whole.turn !== previous?.turn,
    follows_call: previous?.kind === 'model.call',
    ...(answersCommand(whole, previous) && { answers_command: true }),
    ...(repeatsReply(whole, previous) && { repeats_reply: true }),
    unseen_messages: changesPrompt && unseen[0] !== 0 ? [0, ...unseen] : unseen,
  }
}
