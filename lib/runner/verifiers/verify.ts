import { z } from 'zod'
import { messageOf } from '@/lib/domain/errors'
import { isPlainObject } from '@/lib/domain/json'
import type { VerifierDefinition } from '@/lib/domain/plan'
import { describeRubricProblems, findRubricProblems, scoreRubric } from '@/lib/domain/rubric'
import { scoredResult, unscoredResult, type VerifierResult } from '@/lib/domain/verifier-result'
import type { Evidence, Verifier } from '@/lib/sdk/verifier'
import { describeIssues } from '../load/issues'
import { withoutKeys } from '../models/keys'
import { timestamp } from '../execution/clock'
import { withinSupportTime } from '../execution/deadline'

export interface PlannedVerifier {
  verifier: Verifier
  definition: VerifierDefinition
}

const SCORE_RULE = 'must be true, false or a number from 0 to 1'

const checkResultSchema = z.strictObject({
  score: z.union([z.boolean(), z.number().min(0, SCORE_RULE).max(1, SCORE_RULE)], SCORE_RULE).optional(),
  scores: z.record(z.string(), z.union([z.boolean().transform(Number), z.number()])).default({}),
  evidence: z.array(z.string()).default([]),
  citations: z.array(z.int().positive()).default([]),
  feedback: z.string().default(''),
})

function readCheckResult(definition: VerifierDefinition, returned: unknown, records: number): VerifierResult {
  const { data, error } = checkResultSchema.safeParse(
    isPlainObject(returned) ? returned : { score: returned },
  )
  if (error) throw new Error(describeIssues(error.issues))
  const { score, ...details } = data
  const { criteria } = definition
  if (criteria.length > 0) {
    const problems = describeRubricProblems(findRubricProblems(criteria, details.scores))
    if (problems) throw new Error(`scores: ${problems}`)
  } else if (score === undefined) throw new Error('the check returned no score')
  const stray = details.citations.find((sequence) => sequence > records)
  if (stray) throw new Error(`citations: the episode has no record ${stray}`)
  return { ...scoredResult(definition, score ?? scoreRubric(criteria, details.scores)), ...details }
}

/** A Verifier that breaks says so in its result, and the others still run. */
export async function runVerifier(
  { verifier, definition }: PlannedVerifier,
  evidence: Evidence,
  cancel: AbortSignal,
): Promise<VerifierResult> {
  if ('human' in verifier) return unscoredResult(definition, 'awaiting_review')
  const started_at = timestamp()
  let result: VerifierResult
  try {
    const returned = await withinSupportTime(verifier.check(evidence), cancel)
    result = readCheckResult(definition, returned, evidence.episode.length)
  } catch (error) {
    result = { ...unscoredResult(definition, 'failed'), error: withoutKeys(messageOf(error)) }
  }
  return { ...result, started_at, completed_at: timestamp() }
}
