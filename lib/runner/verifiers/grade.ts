import { z } from 'zod'
import type { ModelReply } from '@/lib/contracts/harness'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { describeRubricProblems, findRubricProblems, scoreRubric } from '@/lib/domain/scoring/rubric'
import { scoredResult, unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { isPlainObject, parseJson } from '@/lib/values/json'
import { describeIssues } from '../load/issues'

const CODE_BLOCK = /^```(?:json)?\n([^]*)```$/i

const remarksSchema = z.object({
  feedback: z.string().catch(''),
  evidence: z.union([z.array(z.string()), z.string().transform((text) => [text])]).catch([]),
  citations: z.array(z.int().positive()).catch([]),
})

const scoresSchema = z.object({ scores: z.record(z.string(), z.number()) })

/** JSON within prose is not looked for: it may be a grade that the Agent wrote and the judge only quotes. */
function readObject(text: string): Record<string, unknown> | null {
  try {
    const value = parseJson(CODE_BLOCK.exec(text)?.[1] ?? text)
    return isPlainObject(value) ? value : null
  } catch {
    return null
  }
}

/** Throws unless the reply is a whole grade or an abstention. `records` is the length of the episode. */
export function readGrade(
  definition: VerifierDefinition,
  { text, finishReason }: ModelReply,
  records: number,
): VerifierResult {
  if (finishReason === 'length')
    throw new Error("the judge's reply was cut off. Raise its `maxOutputTokens`.")
  const reply = readObject(text.trim())
  if (!reply) throw new Error('the judge did not answer with a JSON object.')
  const remarks = remarksSchema.parse(reply)
  const details = { ...remarks, citations: remarks.citations.filter((sequence) => sequence <= records) }
  if (reply.abstain === true) return { ...unscoredResult(definition, 'abstained'), ...details }

  const { data, error } = scoresSchema.safeParse(reply)
  const problems = error
    ? describeIssues(error.issues)
    : describeRubricProblems(findRubricProblems(definition.criteria, data.scores))
  if (!data || problems) throw new Error(`the judge's grade does not fit the rubric: ${problems}.`)
  return { ...scoredResult(definition, scoreRubric(definition.criteria, data.scores)), ...details, ...data }
}
