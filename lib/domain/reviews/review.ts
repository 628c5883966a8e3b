import { z } from 'zod'
import { countOf, formatDecimal } from '@/lib/values/format'
import { idSchema, nameSchema, ordinalSchema, timestampSchema } from '@/lib/values/scalars'
import { projectAddressSchema } from '../job/hosted-link'
import type { VerifierDefinition } from '../job/plan'
import { scoreRubric } from '../scoring/rubric'
import { scoredResult, unscoredResult, type VerifierResult } from '../scoring/verifier-result'
import { isSamePerson, listReviewers } from './reviewer'

export const MAX_FEEDBACK_LENGTH = 20_000
export const MAX_REVIEWER_LENGTH = 200
export const MAX_REASON_LENGTH = 1_000
export const MAX_CITATIONS = 200

export const reasonSchema = z.string().trim().min(1).max(MAX_REASON_LENGTH)

/** One person's grade of one Trial under one human Verifier or audit. Reviews are never edited or removed. */
export const reviewSchema = z.object({
  id: idSchema,
  trial_id: idSchema,
  verifier_name: nameSchema,
  reviewer: z.string().trim().min(1).max(MAX_REVIEWER_LENGTH),
  /** Raw values by criterion. */
  scores: z.record(z.string(), z.number()),
  feedback: z.string().max(MAX_FEEDBACK_LENGTH),
  /** Sequences of the episode records that the grade rests on. */
  citations: z.array(ordinalSchema.positive()).max(MAX_CITATIONS).optional(),
  /** The reviewer's earlier review that this one supersedes, and why. */
  corrects: z.object({ review_id: idSchema, reason: reasonSchema }).optional(),
  created_at: timestampSchema,
  /** The hosted project that it was read from, and that it stays in. */
  taken_from: projectAddressSchema.optional(),
})
export type Review = z.infer<typeof reviewSchema>

/** Those that count: no correction has superseded them. */
export function currentReviews(reviews: readonly Review[]): Review[] {
  const superseded = new Set(reviews.map(({ corrects }) => corrects?.review_id))
  return reviews.filter(({ id }) => !superseded.has(id))
}

export function describeScores({ scores }: Review): string {
  return Object.entries(scores)
    .map(([name, value]) => `${name} ${formatDecimal(value)}`)
    .join(' · ')
}

/** Why others' grades are not shown. Null where none is withheld. */
export function describeWithheld(withheld: readonly Pick<Review, 'reviewer'>[]): string | null {
  if (withheld.length === 0) return null
  return `${countOf(withheld.length, 'review')} so far, by ${listReviewers(withheld)}. Grades stay hidden until every reviewer has given theirs.`
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length
}

export function reviewsRequired(verifier: VerifierDefinition): number {
  return verifier.reviews_required ?? 1
}

/**
 * Reviews are independent, so until a Verifier or audit has all that it asks of a Trial, each is shown to its author
 * alone. `history` is one Trial's, and `viewer` is null for someone who has given no name.
 */
export function reviewsShownTo(
  viewer: string | null,
  history: readonly Review[],
  verifiers: readonly VerifierDefinition[],
): Review[] {
  const current = currentReviews(history)
  const incomplete = verifiers
    .filter((each) => current.filter((one) => one.verifier_name === each.name).length < reviewsRequired(each))
    .map(({ name }) => name)
  return history.filter(
    ({ verifier_name, reviewer }) =>
      !incomplete.includes(verifier_name) || (viewer !== null && isSamePerson(reviewer, viewer)),
  )
}

/** In the order of the episode, each once. */
export function mergeCitations(reviews: readonly Pick<Review, 'citations'>[]): number[] {
  return [...new Set(reviews.flatMap(({ citations }) => citations ?? []))].sort((a, b) => a - b)
}

/** A human Verifier's result: pending until it has all the reviews that it asks for, then the mean of the current ones. */
export function resultOfReviews(verifier: VerifierDefinition, history: readonly Review[]): VerifierResult {
  const reviews = currentReviews(history)
  if (reviews.length < reviewsRequired(verifier)) return unscoredResult(verifier, 'awaiting_review')
  const scores = Object.fromEntries(
    verifier.criteria.map(({ name }) => [name, mean(reviews.map((review) => review.scores[name] ?? NaN))]),
  )
  return {
    ...scoredResult(verifier, scoreRubric(verifier.criteria, scores)),
    scores,
    citations: mergeCitations(reviews),
    feedback: reviews
      .map((review) => review.feedback)
      .filter(Boolean)
      .join('\n\n'),
    completed_at: reviews.at(-1)?.created_at ?? null,
  }
}
