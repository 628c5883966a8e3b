import { groupBy } from '@/lib/results/group'
import { countOf } from '@/lib/values/format'
import { fieldsOf } from '@/lib/values/json'
import { itemsOf } from '../files/json-items'
import { type JsonText, textsIn } from '../files/json-text'
import { hasJsonKey, invalidAt } from '../files/parse'
import type { SourceFile, Warn } from '../import/import-format'
import { KeyMask, KEYS_MASKED } from '../import/key-mask'
import { isModelWork } from '../spans/calls'
import { type FoundTraces, traceFormat } from '../spans/format'
import { type LoadTrace, surveyTrace } from '../spans/run'
import type { Trace } from '../spans/span'
import { maskRequest } from './mask'
import {
  requestOfSpans,
  type SentSpan,
  SPAN_LISTS,
  spanListsOf,
  spansOfRequest,
  withHexIds,
  withoutRepeats,
} from './request'
import { OTLP_FORMAT_NAME, readOtlpTrace } from './trace'

interface StoredSpan extends Omit<SentSpan, 'span'> {
  /** Empty when either of its ids is missing. */
  traceId: string
  json: JsonText
}

function readSpan(json: JsonText): SentSpan['span'] {
  return withHexIds(fieldsOf(json.read()))
}

function findSpans(request: JsonText): StoredSpan[] {
  return spanListsOf(request.readApart(...SPAN_LISTS)).flatMap(({ resource, scope, spans }) =>
    textsIn(spans).map((json) => {
      const { traceId, spanId } = readSpan(json)
      return { resource, scope, json, traceId: spanId && traceId }
    }),
  )
}

function loadTrace(stored: readonly StoredSpan[], mask: KeyMask | null): Trace {
  const sent = stored.map(({ resource, scope, json }) => ({ resource, scope, span: readSpan(json) }))
  const request = requestOfSpans(withoutRepeats(sent))
  return readOtlpTrace(spansOfRequest(mask ? maskRequest(request, mask) : request))
}

/** A trace may be split over requests and files, so all are gathered first. */
function readTraces(files: readonly SourceFile[], place: string, warn: Warn): FoundTraces {
  const sent = files.flatMap((file) => Array.from(itemsOf(file, warn, findSpans), ({ data }) => data).flat())
  const named = sent.filter(({ traceId }) => traceId)
  if (named.length < sent.length)
    warn(`${place}: left out ${countOf(sent.length - named.length, 'span')} with no traceId or spanId.`)
  const all = [...groupBy(named, ({ traceId }) => traceId).values()].map(
    (own): LoadTrace =>
      (mask) =>
        loadTrace(own, mask),
  )
  const traces = all.flatMap((load) => {
    const mask = new KeyMask()
    const trace = load(mask)
    if (mask.hasMasked) warn(`${place}: ${KEYS_MASKED}`)
    return trace.spans.some(isModelWork) ? surveyTrace(trace, load, mask.hasMasked) : []
  })
  if (traces.length === 0)
    throw invalidAt(place, `of its ${countOf(all.length, 'trace')}, none has a model call.`)
  if (traces.length < all.length)
    warn(`${place}: left out ${countOf(all.length - traces.length, 'trace')} with no model call.`)
  return { traces, headline: [] }
}

export const otlpFormat = traceFormat({
  name: OTLP_FORMAT_NAME,
  lookedFor: 'OpenTelemetry traces: OTLP JSON with resourceSpans',
  matches: (head) =>
    hasJsonKey(head, 'resourceSpans') ||
    (hasJsonKey(head, 'batches') &&
      ['scopeSpans', 'instrumentationLibrarySpans'].some((key) => hasJsonKey(head, key))),
  readTraces,
})
