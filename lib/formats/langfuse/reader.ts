import type { HeadlineFigure } from '@/lib/domain/job/plan'
import type { CallUsage } from '@/lib/domain/spend/usage'
import { countOf } from '@/lib/values/format'
import { fieldsOf, parseJson, stringifyJson, toText } from '@/lib/values/json'
import { itemsOf } from '../files/json-items'
import { checkShape, hasJsonKey, invalidAt } from '../files/parse'
import { orWarn, type SourceFile, type Warn } from '../import/import-format'
import { KeyMask, KEYS_MASKED } from '../import/key-mask'
import { sumTotals } from '../import/reported-usage'
import { findCalls, isModelWork } from '../spans/calls'
import { type FoundTraces, traceFormat } from '../spans/format'
import { type LoadTrace, surveyTrace } from '../spans/run'
import type { Trace } from '../spans/span'
import {
  decodeField,
  type Fields,
  observationSchema,
  type RowKind,
  rowsIn,
  scoreSchema,
  traceSchema,
  withCamelCase,
} from './rows'
import { readLangfuseTrace, type TraceDocument } from './trace'

/** As the bytes of its JSON, which take a fraction of the memory. */
interface StoredRow {
  kind: RowKind
  json: Buffer
}

const TRACE_IDS = {
  trace: traceSchema.pick({ id: true }).transform(({ id }) => id),
  observation: observationSchema
    .pick({ id: true, traceId: true, type: true })
    .transform(({ traceId }) => traceId),
  score: scoreSchema.pick({ traceId: true, name: true }).transform(({ traceId }) => traceId),
}

/** A download lists each observation twice, and only one of the two has its input and output. */
function merge(first: Fields | undefined, second: Fields): Fields {
  if (!first) return second
  const filled = Object.entries(second).filter(
    ([name, value]) => !(name in first) || !/^(\{\})?$/.test(toText(value)),
  )
  return { ...first, ...Object.fromEntries(filled) }
}

function gatherRows(files: readonly SourceFile[], warn: Warn): Map<string, StoredRow[]> {
  const byTrace = new Map<string, StoredRow[]>()
  for (const file of files) {
    for (const { data, place } of itemsOf(file, warn)) {
      for (const { kind, row } of rowsIn(data)) {
        if (kind === 'score' && !(row.traceId ?? row.trace_id)) {
          warn(`${file.folder.placeOf(file.path)}: the scores of sessions and of dataset runs are left out.`)
          continue
        }
        const traceId = orWarn(warn, `The ${kind} is left out.`, () =>
          checkShape(TRACE_IDS[kind], withCamelCase(row), () => `${place}, ${kind} ${toText(row.id)}`),
        )
        if (traceId === null) continue
        const rows = byTrace.get(traceId) ?? []
        byTrace.set(traceId, rows)
        rows.push({ kind, json: Buffer.from(stringifyJson(row)) })
      }
    }
  }
  return byTrace
}

function maskDocument(document: TraceDocument, mask: KeyMask): TraceDocument {
  for (const row of [document.trace ?? {}, ...document.observations])
    mask.maskSettings([row.metadata, row.modelParameters, row.model_parameters].map(decodeField))
  return mask.maskTrace(document)
}

function loadTrace(id: string, stored: readonly StoredRow[], mask: KeyMask | null): Trace {
  const rows: Record<RowKind, Map<unknown, Fields>> = {
    trace: new Map(),
    observation: new Map(),
    score: new Map(),
  }
  for (const { kind, json } of stored) {
    const row = fieldsOf(parseJson(json.toString()))
    rows[kind].set(row.id ?? row, merge(rows[kind].get(row.id), row))
  }
  const { trace, observation, score } = rows
  const document = {
    trace: trace.get(id),
    observations: [...observation.values()],
    scores: [...score.values()],
  }
  return readLangfuseTrace(id, mask ? maskDocument(document, mask) : document)
}

function readTraces(files: readonly SourceFile[], place: string, warn: Warn): FoundTraces {
  const all = Array.from(
    gatherRows(files, warn),
    ([id, rows]): LoadTrace =>
      (mask) =>
        loadTrace(id, rows, mask),
  )
  const usages: CallUsage[] = []
  let unseen = 0
  let repeatsUsage = false
  const traces = all.flatMap((load) => {
    const mask = new KeyMask()
    const trace = load(mask)
    const { spans, whole } = trace
    if (mask.hasMasked) warn(`${place}: ${KEYS_MASKED}`)
    if (!whole && spans.length === 0) return []
    if (!spans.some(isModelWork)) unseen += 1
    repeatsUsage ||= findCalls(spans).repeatsUsage
    for (const { usage } of spans) if (usage) usages.push(usage)
    return surveyTrace(trace, load, mask.hasMasked)
  })
  if (traces.length === 0)
    throw invalidAt(
      place,
      'it holds no Langfuse trace or observation. Import scores in one folder with their traces.',
    )
  if (traces.length < all.length)
    warn(
      `${place}: left out the scores of ${countOf(all.length - traces.length, 'trace')} that it does not hold.`,
    )
  if (unseen > 0)
    warn(
      `${place}: it holds no generation of ${countOf(unseen, 'trace')}. For models, tokens and cost, export the observations too, into the same folder.`,
    )
  return { traces, headline: repeatsUsage ? headlineOf(usages) : [] }
}

const WRAPPERS =
  'Langfuse adds up every observation. Some wrap others and repeat their usage, so we count the innermost.'

/** Its totals, which take in a wrapper's usage. */
function headlineOf(usages: CallUsage[]): HeadlineFigure[] {
  const total = sumTotals(usages)
  const labels = [
    ['Input tokens', 'input_tokens'],
    ['Output tokens', 'output_tokens'],
    ['Cost', 'cost_usd'],
  ] as const
  return labels.flatMap(([label, figure]) => {
    const value = total[figure]
    return value === null ? [] : { label, value, agent: null, figure, rule: WRAPPERS }
  })
}

function matches(head: string): boolean {
  const has = (key: string): boolean =>
    hasJsonKey(head, key) ||
    hasJsonKey(
      head,
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    )
  const isTrace = has('timestamp') && ['htmlPath', 'bookmarked'].some(has)
  const isWhole = ['timestamp', 'sessionId', 'release', 'tags'].every(has)
  const isRow =
    has('traceId') &&
    ['parentObservationId', 'usageDetails', 'completionStartTime', 'observationId'].some(has)
  return isTrace || isWhole || isRow
}

export const langfuseFormat = traceFormat({
  name: 'Langfuse',
  lookedFor: "Langfuse's traces or observations, as JSON or JSON Lines",
  folders: /^(traces|observations(_v2)?|scores)$/,
  matches,
  readTraces,
})
