import { z } from 'zod'
import { digestOfValue } from '../values/hash'
import { countSchema, idSchema, timestampSchema } from '../values/scalars'
import { auditBatchSchema } from './audit'
import { mergeCitations, type Review, reviewSchema } from './review'
import { isSamePerson } from './reviewer'

/** All that people were asked of one Trial after its run, and all that they gave. */
export const trialGradesSchema = z.object({
  trial_id: idSchema,
  agent: z.string(),
  task: z.string(),
  attempt: countSchema,
  audits: z.array(z.object({ name: z.string(), requested_at: timestampSchema })),
  reviews: z.array(reviewSchema).describe('In the order given, superseded ones included.'),
})
export type TrialGrades = z.infer<typeof trialGradesSchema>

export const jobGradesSchema = z.object({
  audits: z.array(auditBatchSchema.shape.audit),
  items: z.array(trialGradesSchema),
  total: countSchema,
})
export type JobGrades = z.infer<typeof jobGradesSchema>

export function countReviews({ items }: JobGrades): number {
  return items.reduce((sum, { reviews }) => sum + reviews.length, 0)
}

/** One person's review under one Verifier, and then each of their corrections. */
export function historyOf(
  reviews: readonly Review[],
  { verifier_name, reviewer }: Pick<Review, 'verifier_name' | 'reviewer'>,
): Review[] {
  return reviews.filter(
    (each) => each.verifier_name === verifier_name && isSamePerson(each.reviewer, reviewer),
  )
}

function digestOfGrade(review: Review): string {
  return digestOfValue([review.scores, review.feedback, mergeCitations([review])])
}

/** Ids and times differ from one store to the next, so they are left out. */
export function isSameGrade(one: Review, other: Review): boolean {
  return digestOfGrade(one) === digestOfGrade(other)
}
