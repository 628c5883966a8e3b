import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { scoredResult, unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { digestOfValue } from '@/lib/values/hash'
import { isPlainObject, toText } from '@/lib/values/json'
import { rewardVerifier } from '../import/execution-steps'
import { textOf } from './content'
import { usageOfEvent } from './conversation'
import type { Header } from './header'
import type { InspectEvent, Sample, Score } from './sample'
import { enclosing, type Transcript } from './spans'
import { totalOf } from './usage'

const LETTERS = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0 }))
const WORDS = new Map(Object.entries({ yes: 1, true: 1, no: 0, false: 0 }))
const DECIMAL = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i

function gradeOf(value: unknown): number | undefined {
  return LETTERS.get(toText(value)) ?? WORDS.get(toText(value).toLowerCase())
}

/** Null for NaN, which is how Inspect says "unscored", and for whatever else is no number. */
function numberOf(value: unknown): number | null {
  const number = gradeOf(value) ?? (DECIMAL.test(toText(value)) ? Number(value) : NaN)
  return Number.isFinite(number) ? number : null
}

function partsOf(value: unknown): unknown[] {
  return isPlainObject(value) ? Object.values(value) : [value]
}

export function numbersOf({ value }: Score): number[] {
  return partsOf(value).flatMap((part) => numberOf(part) ?? [])
}

/** Right or wrong, rather than a measure on some scale. */
export function isGrade({ value }: Score): boolean {
  const scored = partsOf(value).filter((part) => numberOf(part) !== null)
  return scored.length > 0 && scored.every((part) => gradeOf(part) !== undefined)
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

/** An object's keys are sub-scores, and their mean is the score. */
function resultOfScore(verifier: VerifierDefinition, score: Score, sample: Sample): VerifierResult {
  const { value } = score
  const numbers = numbersOf(score)
  const { evidence, feedback } = findingsOf(score, sample)
  if (numbers.length === 0) {
    const why = `Its score, ${toText(value) || 'null'}, is not a number. ${feedback}`.trim()
    return { ...unscoredResult(verifier, 'abstained'), evidence, feedback: why }
  }
  const parts = Object.entries(isPlainObject(value) ? value : {}).map(([key, part]) => [key, numberOf(part)])
  return {
    ...scoredResult(verifier, numbers.reduce((sum, number) => sum + number) / numbers.length),
    scores: Object.fromEntries(parts.filter(([, number]) => number !== null)),
    evidence,
    feedback,
  }
}

export function verifierResultsOf(
  verifiers: readonly VerifierDefinition[],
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
      ? resultOfScore(verifier, score, sample)
      : { ...unscoredResult(verifier, sample.error ? 'failed' : 'abstained'), error: sample.error }
    const times = { started_at: span?.startedAt ?? null, completed_at: span?.endedAt ?? null }
    return [{ ...result, ...times, usage: totalOf(calls.map(usageOfEvent)) }]
  })
}
