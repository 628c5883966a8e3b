import { cutValue } from './cut'
import type { EpisodeRecord, ModelCallRecord } from './episode'
import { toText } from './json'

export const RECORDS_PER_PAGE = 40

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
  /** Indexes of a model call's messages that no earlier record shows. */
  unseen_messages: number[]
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

function unseenMessages(call: ModelCallRecord, previous: EpisodeRecord | undefined): number[] {
  // A reconstructed request was made from the records before it, so it holds nothing else.
  if (call.reconstructed) return []
  const isFirstCall = (call.turn ?? 1) === 1
  const lastReply = isFirstCall ? -1 : call.messages.findLastIndex(({ role }) => role === 'assistant')
  const observed = previous && 'observation' in previous ? toText(previous.observation) : null
  return call.messages.flatMap(({ role, content }, index) => {
    const isRepeat = index <= lastReply || (role === 'tool' && !isFirstCall) || toText(content) === observed
    return isRepeat ? [] : [index]
  })
}

export function toTimelineEntry(
  whole: EpisodeRecord,
  { previous, bytes }: { previous: EpisodeRecord | undefined; bytes: number },
): TimelineEntry {
  const starts = Object.entries(whole).flatMap(([field, value]) => {
    const cut = cutValue(value)
    return cut ? [[field, cut.start] as const] : []
  })
  return {
    record: { ...whole, ...Object.fromEntries(starts) },
    cut_fields: starts.map(([field]) => field),
    bytes,
    opens_turn: whole.turn !== null && whole.turn !== previous?.turn,
    follows_call: previous?.kind === 'model.call',
    unseen_messages: whole.kind === 'model.call' ? unseenMessages(whole, previous) : [],
  }
}
