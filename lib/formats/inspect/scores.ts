import type { VerifierDefinition } from '@/lib/domain/job/plan'
import {
  resultWithoutScore,
  scoredResult,
  unscoredResult,
  type VerifierResult,
} from '@/lib/domain/scoring/verifier-result'
import { mean } from '@/lib/stats/describe'
import { digestOfValue } from '@/lib/values/hash'
import { isPlainObject, toText } from '@/lib/values/json'
import { PLAIN_NUMBER } from '@/lib/values/lenient'
import { rewardVerifier } from '../import/execution-steps'
import { textOf } from './content'
import { usageOfEvent } from './conversation'
import type { Header } from './header'
import type { InspectEvent, Sample, Score } from './sample'
import { enclosing, type Transcript } from './spans'
import { totalOf } from './usage'

const LETTERS = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0 }))
const WORDS = new Map(Object.entries({ yes: 1, true: 1, no: 0, false: 0 }))

function gradeOf(value: unknown): number | undefined {
  return LETTERS.get(toText(value)) ?? WORDS.get(toText(value).toLowerCase())
}

/** Null for NaN, which is how Inspect says "unscored", and for whatever else is no number. */
function numberOf(value: unknown): number | null {
  const number = gradeOf(value) ?? (PLAIN_NUMBER.test(toText(value)) ? Number(value) : NaN)
  return Number.isFinite(number) ? number : null
}

export const MEAN_METRICS = ['accuracy', 'mean']

/**
 * The values that a score's number is the mean of. Of an object that is the first key whose mean Inspect reports.
 * Without one, only grades are averaged: numbers may be counts, or on different scales.
 */
function valuesOf(scorer: string, { value }: Score, header: Header): unknown[] {
  if (!isPlainObject(value)) return [value]
  const reported = header.results?.scores.find(
    ({ name, scorer: of, metrics }) =>
      of === scorer && name in value && MEAN_METRICS.some((metric) => metrics?.[metric]),
  )
  if (reported) return [value[reported.name]]
  const parts = Object.values(value)
  const areGrades = parts.every((part) => numberOf(part) === null || gradeOf(part) !== undefined)
  return areGrades || parts.length === 1 ? parts : []
}

interface Reading {
  number: number | null
  /** Right or wrong, rather than a measure on some scale. */
  isGrade: boolean
}

export function readScore(scorer: string, score: Score, header: Header): Reading {
  const scored = valuesOf(scorer, score, header).filter((part) => numberOf(part) !== null)
  if (scored.length === 0) return { number: null, isGrade: false }
  return {
    number: mean(scored.flatMap((part) => numberOf(part) ?? [])),
    isGrade: scored.every((part) => gradeOf(part) !== undefined),
  }
}

/** The model calls of each scorer that gave a score, called a model, or was at work when the sample broke. */
export function scorersOf(
  sample: Pick<Sample, 'scores' | 'error'>,
  transcript: Transcript,
): Map<string, InspectEvent[]> {
  const scorers = new Map<string, InspectEvent[]>(Object.keys(sample.scores).map((name) => [name, []]))
  const last = transcript.spans.findLast(({ type }) => type === 'scorer' || type === 'solver')
  if (sample.error && last?.type === 'scorer' && !last.parent?.call && !scorers.has(last.name)) {
    scorers.set(last.name, [])
  }
  for (const { event, span } of transcript.events) {
    const scorer = enclosing(span, 'scorer')
    if (!scorer || event.event !== 'model') continue
    // A span may not bear the name that its score is filed under, and its calls must still be counted.
    const [name = scorer.name] = scorers.has(scorer.name) ? [] : scorers.keys()
    scorers.set(name, [...(scorers.get(name) ?? []), event])
  }
  return scorers
}

/** As the header declares them, with their options. */
export function declaredScorers(header: Header): Map<string, unknown> {
  const declared = header.eval.scorers?.map(({ name, options }) => [name, options ?? {}] as const)
  const summed = header.results?.scores.map(
    ({ name, scorer, params }) => [scorer ?? name, params ?? {}] as const,
  )
  return new Map(declared ?? summed)
}

export interface ScorerTraits {
  givesGrades: boolean
  judge: string | null
}

export function defineVerifier(
  name: string,
  { givesGrades, judge }: ScorerTraits,
  header: Header,
): VerifierDefinition {
  return {
    ...rewardVerifier(name, `The score that the scorer ${name} gave in Inspect.`),
    kind: judge || name.startsWith('model_graded') ? 'agent' : 'deterministic',
    content_hash: digestOfValue({ inspect: name, options: declaredScorers(header).get(name) ?? {} }),
    minimum: givesGrades ? 1 : null,
    ...(judge && { model: judge }),
    ...(judge && isMockModel(judge) && { simulated: true }),
  }
}

export function isMockModel(model: string): boolean {
  return model.startsWith('mockllm/')
}

const MAX_QUOTED_LENGTH = 100

/** Inspect's own scorers often give the Agent's whole reply as their answer or explanation, which explains nothing. */
function findingsOf(score: Score, sample: Sample): Pick<VerifierResult, 'evidence' | 'feedback'> {
  const reply = textOf(sample.output?.choices[0]?.message.content).trim().toLowerCase()
  const answer = score.answer?.trim() ?? ''
  const explanation = score.explanation?.trim() ?? ''
  const target = [sample.target]
    .flat()
    .map((each) => toText(each).trim())
    .join(', ')
  const isQuotable = (text: string): boolean => text !== '' && text.length <= MAX_QUOTED_LENGTH
  const differsFromReply = (text: string): boolean => text !== '' && text.toLowerCase() !== reply
  const contrast = [answer, target].every(isQuotable)
    ? `The answer was "${answer}", and the target "${target}".`
    : ''
  return {
    feedback: differsFromReply(explanation) ? explanation : contrast,
    evidence: [
      ...(isQuotable(answer) || differsFromReply(answer) ? [`Answer: ${answer}`] : []),
      ...(target ? [`Target: ${target}`] : []),
    ],
  }
}

/** An object's keys are sub-scores. */
function resultOfScore(
  verifier: VerifierDefinition,
  score: Score,
  sample: Sample,
  header: Header,
): VerifierResult {
  const { value } = score
  const { number } = readScore(verifier.name, score, header)
  const { evidence, feedback } = findingsOf(score, sample)
  const parts = Object.entries(isPlainObject(value) ? value : {}).map(([key, part]) => [key, numberOf(part)])
  const scores = Object.fromEntries(parts.filter(([, part]) => part !== null))
  if (number !== null) return { ...scoredResult(verifier, number), scores, evidence, feedback }
  if (parts.length > 0 && valuesOf(verifier.name, score, header).length === 0) {
    const why = `Its score, ${toText(value)}, is several figures, and Inspect reports the mean of none.`
    return { ...resultWithoutScore(verifier), scores, evidence, feedback: `${why} ${feedback}`.trim() }
  }
  const why = `Its score, ${toText(value) || 'null'}, is not a number. ${feedback}`.trim()
  return { ...unscoredResult(verifier, 'abstained'), scores, evidence, feedback: why }
}

export function verifierResultsOf(
  { verifiers, header }: { verifiers: readonly VerifierDefinition[]; header: Header },
  sample: Sample,
  transcript: Transcript,
): VerifierResult[] {
  const scorers = scorersOf(sample, transcript)
  return verifiers.flatMap((verifier) => {
    const calls = scorers.get(verifier.name)
    if (!calls) return []
    const score = sample.scores[verifier.name]
    const span = transcript.spans.findLast(({ type, name }) => type === 'scorer' && name === verifier.name)
    const result = score
      ? resultOfScore(verifier, score, sample, header)
      : { ...unscoredResult(verifier, sample.error ? 'failed' : 'abstained'), error: sample.error }
    const editedAt = score?.history.at(-1)?.provenance?.timestamp
    const times = { started_at: span?.startedAt ?? null, completed_at: editedAt ?? span?.endedAt ?? null }
    return [{ ...result, ...times, usage: totalOf(calls.map(usageOfEvent)) }]
  })
}
