import { z } from 'zod'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { type Criterion, namedRatingsOf } from '@/lib/domain/scoring/rubric'
import { resultWithoutScore, unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { describeIssues } from '../load/issues'
import type { Answer } from '@/lib/wire/protocol'
import { findGrade } from './find-grade'
import { readRatings, withLabels } from './ratings'

const remarksSchema = z.object({
  feedback: z.string().catch(''),
  evidence: z.union([z.array(z.string()), z.string().transform((text) => [text])]).catch([]),
  citations: z.array(z.int().positive()).catch([]),
})

/** With no schema to hold it, a model may write "true" or 1. */
const abstainSchema = z.stringbool().catch(false)

const scoresSchema = z.object({ scores: z.record(z.string(), z.unknown()) })

export function objectOf(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false }
}

function ratingSchemaOf(criterion: Criterion): Record<string, unknown> {
  const { options, cannot_tell, min_score, max_score } = criterion
  const named = { type: 'string', enum: namedRatingsOf(criterion) }
  const number = { type: 'number', description: `From ${min_score} to ${max_score}.` }
  return options ? named : cannot_tell ? { anyOf: [number, named] } : number
}

/**
 * A grade as a JSON Schema that strict providers take: every field is required, and a range is only described.
 * The reasons come first, so that the scores can rest on them.
 */
export function gradeSchemaOf({ criteria, labels }: VerifierDefinition): Record<string, unknown> {
  const scores = criteria.map((criterion) => [criterion.name, ratingSchemaOf(criterion)] as const)
  return objectOf({
    evidence: { type: 'array', items: { type: 'string' } },
    citations: { type: 'array', items: { type: 'integer' } },
    feedback: { type: 'string' },
    ...(labels && { labels: { type: 'array', items: { type: 'string', enum: Object.keys(labels) } } }),
    abstain: { type: 'boolean', description: 'True only if you cannot grade. The scores are then ignored.' },
    scores: objectOf(Object.fromEntries(scores)),
  })
}

/** A list that is missing, or that names another label, is an error: taken as none, it would lower the counts. */
function readLabels(offered: string[], given: unknown): string[] {
  const names = z.array(z.enum(offered)).safeParse(given).data
  if (!names) throw new Error(`the judge's \`labels\` must be a list of some of: ${offered.join(', ')}.`)
  return names
}

/**
 * Throws unless the reply is a whole grade or an abstention. `records` is the length of the episode, and `evidence`
 * the text that the judge was sent.
 */
export function readGrade(
  definition: VerifierDefinition,
  { text, stop }: Answer,
  records: number,
  evidence: string,
): VerifierResult {
  if (stop === 'max_output_tokens')
    throw new Error("the judge's reply was cut off. Raise its `maxOutputTokens`.")
  const reply = findGrade(text, evidence)
  const remarks = remarksSchema.parse(reply)
  const details = { ...remarks, citations: remarks.citations.filter((sequence) => sequence <= records) }
  if (abstainSchema.parse(String(reply.abstain)))
    return { ...unscoredResult(definition, 'abstained'), ...details }
  const labels = definition.labels && readLabels(Object.keys(definition.labels), reply.labels)
  if (definition.criteria.length === 0)
    return withLabels({ ...resultWithoutScore(definition), ...details }, labels)

  const misfit = "the judge's grade does not fit the rubric"
  const { data, error } = scoresSchema.safeParse(reply)
  if (error) throw new Error(`${misfit}: ${describeIssues(error.issues)}.`)
  return withLabels({ ...readRatings(definition, data.scores, misfit), ...details }, labels)
}
