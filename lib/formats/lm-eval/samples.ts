import { z } from 'zod'
import { pinTask } from '@/lib/domain/job/pins'
import type { TaskPlan } from '@/lib/domain/job/plan'
import { scoredResult, unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { agentUsageOfExecution } from '@/lib/domain/spend/usage'
import { usageOfRecords } from '@/lib/domain/trial/episode'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { digestOfValue } from '@/lib/values/hash'
import { fieldsOf, isPlainObject, parseJsonOrNull, stringifyJson, toText } from '@/lib/values/json'
import { orNull, readNumber, text } from '@/lib/values/lenient'
import { figureSchema } from '@/lib/values/scalars'
import { isConversation, messagesSchema } from '@/lib/wire/message'
import type { FileItem } from '../files/json-items'
import { toJsonLines } from '../files/json-lines'
import type { JsonText } from '../files/json-text'
import { checkShape } from '../files/parse'
import { EpisodeBuilder } from '../import/episode-builder'
import type { ImportedExecution } from '../import/execution-steps'
import { orWarn, type Warn } from '../import/import-format'
import { maskedLine } from '../import/key-mask'
import { asMetadata } from '../import/metadata'
import { type Metric, verifierOf } from './results'

const MAX_QUOTED_LENGTH = 100
const NO_METRIC = /^(doc_id|doc|target|filter|\w+_hash)$/

/** A list in memory and in early files, and an object of numbered fields since. */
function valuesOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : Object.values(fieldsOf(value))
}

const lineSchema = z.object({
  doc_id: z.union([z.int().nonnegative(), z.string().min(1)]).transform(String),
  doc: z.unknown().optional(),
  target: z.unknown().optional(),
  /** For each request: the prompt, and then the text to weigh or the settings to generate with. */
  arguments: z
    .unknown()
    .optional()
    .transform((requests) => valuesOf(requests).map(valuesOf)),
  resps: z.array(z.unknown()),
  filtered_resps: orNull(z.array(z.unknown())),
  filter: text,
})

interface Line extends z.infer<typeof lineSchema> {
  filter: string
  /** With its metrics, each under its name. */
  original: Record<string, unknown>
}

/** The lines of one document: one for each filter. */
type Document = [Line, ...Line[]]

/** Those lines, before they are parsed. */
export type StoredDocument = { filter: string; json: JsonText }[]

/** Early lines do not name their filter. They are written filter by filter, in the order of `filters`. */
export function gatherDocuments(
  items: Iterable<FileItem>,
  filters: readonly string[],
  warn: Warn,
): StoredDocument[] {
  const documents = new Map<string, StoredDocument>()
  for (const { data, place, json } of items) {
    const read = orWarn(warn, 'The line is left out.', () => checkShape(lineSchema, data, () => place))
    if (!read) continue
    const lines = documents.get(read.doc_id) ?? []
    documents.set(read.doc_id, lines)
    const filter = read.filter ?? filters[lines.length] ?? 'none'
    // Several processes pad their shares of the documents with repeats.
    if (!lines.some((line) => line.filter === filter)) lines.push({ filter, json })
  }
  return [...documents.values()]
}

export function loadDocument(stored: StoredDocument): Document {
  return stored.map(({ filter, json }) => {
    const original = fieldsOf(json.read())
    return { ...lineSchema.parse(original), filter, original }
  }) as Document
}

/** For samples without their results file: a key for each metric and filter, as that would have. */
export function metricKeysOf(document: Document): string[] {
  return document.flatMap(({ original, filter }) =>
    Object.keys(original)
      .filter((name) => !NO_METRIC.test(name) && figureOf(original[name]) !== null)
      .map((name) => `${name},${filter}`),
  )
}

/** Of one of the harness's tasks. Each of its documents is a Task here. */
export interface TaskTerms {
  task: string
  metrics: readonly Metric[]
  prompted: ReadonlySet<string>
}

/**
 * A document holds its answer too, so the input is only the fields that the prompt shows. The prompt is no part of
 * the pin, since it holds a model's chat template and the examples that were drawn.
 */
export function planTask([line]: Document, { task, metrics, prompted }: TaskTerms): TaskPlan {
  const { doc_id, doc = null, target = null } = line
  const fields = Object.entries(fieldsOf(doc))
  const shown = fields.filter(([name]) => prompted.has(name))
  const choices = generates(line) ? [] : choicesOf(line)
  return {
    name: `${task}/${doc_id}`,
    tags: [task],
    instructions: shown.length > 0 ? null : toText(line.arguments[0]?.[0]),
    ...(shown.length > 0 && { input: shown.length === 1 ? shown[0]?.[1] : Object.fromEntries(shown) }),
    // Among several choices, the target is mostly the right one's position.
    expected:
      (choices.length > 1 &&
        !choices.includes(toText(target)) &&
        /^\d+$/.test(toText(target)) &&
        choices[Number(target)]) ||
      target,
    ...asMetadata(Object.fromEntries(fields.filter(([name]) => !prompted.has(name)))),
    verifiers: metrics.map(({ key }) => key),
    pin: pinTask({
      data: digestOfValue({ lm_eval: [task, doc ?? doc_id, toText(target)] }),
      environment: null,
      verifiers: null,
    }),
  }
}

function figureOf(value: unknown): number | null {
  return typeof value === 'boolean' ? Number(value) : (figureSchema.safeParse(readNumber(value)).data ?? null)
}

/** A model behind a chat API is sent a list of messages, which is logged as JSON text. */
function addPrompt(episode: EpisodeBuilder, logged: unknown): void {
  const prompt: unknown = Array.isArray(logged) && logged.length === 1 ? logged[0] : logged
  const messages = typeof prompt === 'string' && prompt.startsWith('[{') ? parseJsonOrNull(prompt) : prompt
  const asked = isConversation(messages)
    ? messagesSchema.parse(messages)
    : [{ role: 'user', content: toText(prompt) }]
  // The replies among them are examples, and no calls.
  for (const { role, content } of asked) episode.message(role, content)
}

interface Answer {
  /** What each call gave. */
  replies: string[]
  output: unknown
}

/** Some tasks vary the prompt, and weigh one ending after each. */
function choicesOf({ arguments: requests }: Line): string[] {
  const isOnePrompt = new Set(requests.map(([prompt]) => toText(prompt))).size === 1
  return requests.map((request) => toText(request[isOnePrompt ? 1 : 0]).trim())
}

/** A model that only weighs given texts writes none, so its reply is what it made of each. */
function weighedAnswer(line: Line): Answer {
  const choices = choicesOf(line)
  const weighed = line.resps.map((resp, index) => {
    const [logLikelihood, isGreedy] = [resp].flat(2)
    return {
      choice: choices[index],
      logLikelihood: Number(logLikelihood),
      isGreedy: /^true$/i.test(toText(isGreedy)),
    }
  })
  const lines = weighed.map(({ choice, logLikelihood, isGreedy }) => {
    const weight = `log-likelihood ${Number(logLikelihood.toPrecision(4))}${isGreedy ? ', which it would have written' : ''}`
    return choice ? `- ${stringifyJson(choice)}: ${weight}` : weight
  })
  const [best] = weighed.toSorted((a, b) => b.logLikelihood - a.logLikelihood)
  return {
    replies: [lines.join('\n')],
    output: weighed.length > 1 ? best?.choice : lines[0]?.replace(/^- /, ''),
  }
}

function generates(line: Line): boolean {
  return line.arguments.every(([, second]) => isPlainObject(second))
}

function answerOf(line: Line): Answer {
  if (!generates(line)) return weighedAnswer(line)
  const replies = line.resps.flat().map((reply) => toText(reply))
  return { replies, output: replies[0] ?? null }
}

function resultOf(metric: Metric, document: Document): VerifierResult[] {
  const line = document.find(({ filter }) => filter === metric.filter)
  const verifier = verifierOf(metric)
  const value = figureOf(line?.original[metric.name])
  if (!line || value === null)
    return metric.isMain
      ? [{ ...unscoredResult(verifier, 'abstained'), feedback: 'The samples have no number for it.' }]
      : []
  const [answer, target] = [line.filtered_resps?.[0], toText(line.target)]
  const quote = (said: string): string => `"${maskedLine(said, MAX_QUOTED_LENGTH)}"`
  const result = scoredResult(verifier, value)
  return [
    {
      ...result,
      // Some tasks call a share of the probability `acc`.
      passed: value === 0 || value === 1 ? result.passed : null,
      feedback:
        typeof answer === 'string' && generates(line)
          ? `The answer was ${quote(answer)}, and the target ${quote(target)}.`
          : '',
    },
  ]
}

export function readDocument(document: Document, metrics: readonly Metric[]): ImportedExecution {
  const [line] = document
  const episode = new EpisodeBuilder()
  const { replies, output } = answerOf(line)
  addPrompt(episode, line.arguments[0]?.[0])
  for (const reply of replies) episode.reply({ text: reply, toolCalls: [] })
  const { records, turns } = episode
  const content = toJsonLines(document.map(({ original }) => original))
  return {
    records,
    artifacts: [{ path: 'sample.jsonl', role: 'original', media_type: 'application/jsonl', content }],
    result: {
      ...UNREPORTED_RESULT,
      turns,
      output,
      usage: agentUsageOfExecution(usageOfRecords(records), { modelFree: false }),
      verifier_results: metrics.flatMap((metric) => resultOf(metric, document)),
    },
  }
}
