import { type InspectEvent, nestedEvents } from './sample'

export interface Span {
  type: string
  name: string
  parent: Span | null
  startedAt: string | null
  endedAt: string | null
  /** On a tool's span: the call that runs in it. */
  call?: InspectEvent
}

export interface PlacedEvent {
  event: InspectEvent
  span: Span | null
}

export interface Transcript {
  spans: Span[]
  /** Model calls and tool calls, in order. */
  events: PlacedEvent[]
}

/** The span itself, or the nearest around it, that is of this type. */
export function enclosing(span: Span | null, type: string): Span | null {
  return span === null || span.type === type ? span : enclosing(span.parent, type)
}

/** Deeper spans are laid flat, so that a log cannot make a walk up the tree overflow the stack. */
const MAX_DEPTH = 200

/** Logs mark structure in three ways: spans by id, steps that begin and end, and events within events. */
export function readTranscript(events: readonly InspectEvent[]): Transcript {
  const transcript: Transcript = { spans: [], events: [] }
  const byId = new Map<string | null, Span>()
  const depths = new Map<Span | null, number>()

  function open({ type, name, timestamp }: InspectEvent, within: Span | null, as = type ?? name): Span {
    const parent = (depths.get(within) ?? 0) < MAX_DEPTH ? within : (within?.parent ?? null)
    const span = { type: as ?? '', name: name ?? '', parent, startedAt: timestamp, endedAt: null }
    depths.set(span, (depths.get(parent) ?? 0) + 1)
    transcript.spans.push(span)
    return span
  }

  /** Some versions give a tool event its own span's id, and others the id of the span around that. */
  function placeTool(event: InspectEvent, span: Span | null): Span {
    const isFree = (each: Span | null): each is Span => each?.type === 'tool' && !each.call && !each.endedAt
    const own = [span, transcript.spans.at(-1) ?? null].find(isFree) ?? open(event, span, 'tool')
    own.call = event
    transcript.events.push({ event, span: own.parent })
    return own
  }

  function visit(list: readonly InspectEvent[], outer: Span | null): void {
    const steps: Span[] = []
    for (const event of list) {
      const span = byId.get(event.span_id) ?? steps.at(-1) ?? outer
      const kind = event.event === 'step' ? `step_${event.action}` : event.event
      if (kind === 'span_begin' && event.id)
        byId.set(event.id, open(event, byId.get(event.parent_id) ?? outer))
      if (kind === 'step_begin') steps.push(open(event, span))
      if (kind === 'model') transcript.events.push({ event, span })
      if (kind === 'tool') visit(nestedEvents(event), placeTool(event, span))
      if (kind === 'subtask') visit(nestedEvents(event), open(event, span, 'subtask'))
      const ended = kind === 'span_end' ? byId.get(event.id) : kind === 'step_end' ? steps.pop() : null
      if (ended) ended.endedAt = event.timestamp
    }
  }

  visit(events, null)
  return transcript
}
