import { z } from 'zod'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { describeRubricProblems, findRubricProblems, scoreRubric } from '@/lib/domain/scoring/rubric'
import {
  resultWithoutScore,
  scoredResult,
  unscoredResult,
  type VerifierResult,
} from '@/lib/domain/scoring/verifier-result'
import { describeIssues } from '../load/issues'
import type { Answer } from '@/lib/wire/protocol'
import { findGrade } from './find-grade'

const remarksSchema = z.object({
  feedback: z.string().catch(''),
  evidence: z.union([z.array(z.string()), z.string().transform((text) => [text])]).catch([]),
  citations: z.array(z.int().positive()).catch([]),
})

const scoresSchema = z.object({ scores: z.record(z.string(), z.number()) })

export function objectOf(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false }
}

/**
 * A grade as a JSON Schema that strict providers take: every field is required, and a range is only described.
 * The reasons come first, so that the scores can rest on them.
 */
export function gradeSchemaOf({ criteria, labels }: VerifierDefinition): Record<string, unknown> {
  const scores = criteria.map(
    ({ name, min_score, max_score }) =>
      [name, { type: 'number', description: `From ${min_score} to ${max_score}.` }] as const,
  )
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
  return [...new Set(names)]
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
  if (reply.abstain === true) return { ...unscoredResult(definition, 'abstained'), ...details }
  const labels = definition.labels && { labels: readLabels(Object.keys(definition.labels), reply.labels) }
  if (definition.criteria.length === 0) return { ...resultWithoutScore(definition), ...details, ...labels }

  const { data, error } = scoresSchema.safeParse(reply)
  const problems = error
    ? describeIssues(error.issues)
    : describeRubricProblems(findRubricProblems(definition.criteria, data.scores))
  if (!data || problems) throw new Error(`the judge's grade does not fit the rubric: ${problems}.`)
  return {
    ...scoredResult(definition, scoreRubric(definition.criteria, data.scores)),
    ...details,
    ...data,
    ...labels,
  }
}
