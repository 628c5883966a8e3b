import { groupBy } from '@/lib/results/group'
import { fieldsOf, objectsIn, toText } from '@/lib/values/json'

type Fields = Record<string, unknown>

/** A span as OTLP's JSON has it, with its ids in hex, and the resource and the scope that it came under. */
export interface SentSpan {
  resource: unknown
  scope: unknown
  span: Fields & Record<'traceId' | 'spanId' | 'parentSpanId', string>
}

const HAS_REMOTE_PARENT = 0x200
/** Eight or sixteen bytes. */
const BASE64_ID = /^([\w+/-]{11}=|[\w+/-]{22}==)$/

/** OTLP asks for hex, and protobuf's own JSON writes base64. */
function readId(given: unknown): string {
  const text = toText(given)
  const id = BASE64_ID.test(text) ? Buffer.from(text, 'base64').toString('hex') : text.toLowerCase()
  return /^0*$/.test(id) ? '' : id
}

/** Where a request lists its spans. Tempo and older exporters have other names for the two lists above them. */
export const SPAN_LISTS = ['resourceSpans', 'batches', 'trace.resourceSpans'].flatMap((outer) =>
  ['scopeSpans', 'instrumentationLibrarySpans'].map((inner) => `${outer}.${inner}.spans`),
)

interface SpanList extends Omit<SentSpan, 'span'> {
  spans: unknown
}

export function spanListsOf(request: unknown): SpanList[] {
  const { resourceSpans, batches, trace } = fieldsOf(request)
  return objectsIn(resourceSpans ?? batches ?? fieldsOf(trace).resourceSpans).flatMap(
    ({ resource, ...lists }) =>
      objectsIn(lists.scopeSpans ?? lists.instrumentationLibrarySpans).map((list) => ({
        resource,
        scope: list.scope ?? list.instrumentationLibrary,
        spans: list.spans,
      })),
  )
}

export function withHexIds(span: Fields): SentSpan['span'] {
  const { traceId, spanId, parentSpanId } = span
  return { ...span, traceId: readId(traceId), spanId: readId(spanId), parentSpanId: readId(parentSpanId) }
}

export function spansOfRequest(request: unknown): SentSpan[] {
  return spanListsOf(request).flatMap(({ resource, scope, spans }) =>
    objectsIn(spans).map((span) => ({ resource, scope, span: withHexIds(span) })),
  )
}

/** The request that would send these spans. */
export function requestOfSpans(sent: readonly SentSpan[]): { resourceSpans: unknown[] } {
  const resourceSpans = [...groupBy(sent, ({ resource }) => resource)].map(([resource, own]) => ({
    resource,
    scopeSpans: [...groupBy(own, ({ scope }) => scope)].map(([scope, list]) => ({
      scope,
      spans: list.map(({ span }) => span),
    })),
  }))
  return { resourceSpans }
}

export function hasValidIds({ span }: SentSpan): boolean {
  return /^[\da-f]{32} [\da-f]{16}$/.test(`${span.traceId} ${span.spanId}`)
}

/** The first span in its process. Its caller may be a service that sends us nothing. */
export function isRoot({ span }: SentSpan): boolean {
  return span.parentSpanId === '' || (Number(span.flags) & HAS_REMOTE_PARENT) !== 0
}

/** An exporter that tries again sends a span twice. The first stays. */
export function withoutRepeats(sent: readonly SentSpan[]): SentSpan[] {
  return [...groupBy(sent, ({ span }) => span.spanId).values()].map(([first]) => first!)
}
