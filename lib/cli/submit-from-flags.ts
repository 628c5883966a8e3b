import { TrialbookError } from '@/lib/domain/errors'
import { type Review, reviewsRequired, standingReviews } from '@/lib/domain/reviews/review'
import { findGradingObstacle, type SlotState, standingReviewBy } from '@/lib/domain/reviews/slot'
import type { ReviewSubmission } from '@/lib/domain/reviews/submission'
import type { Criterion, CriterionScores } from '@/lib/domain/rubric'
import { findSlot, findSlotsOfTrial } from '@/lib/store/reviews/slot-state'
import { submitReview, toReview } from '@/lib/store/reviews/submit-review'
import type { Store } from '@/lib/store/store'
import { findTrial, type StoredTrial } from '@/lib/store/trials/trial-row'
import { defaultReviewer } from './default-reviewer'

export interface ReviewFlags {
  verifier?: string
  score: string[]
  feedback?: string
  cite?: number[]
  reviewer?: string
  correct?: string
}

export interface SubmittedReview {
  review_id: string
  verifier_name: string
  reviewer: string
  is_audit: boolean
  reviews: number
  reviews_required: number
  trial: Pick<StoredTrial, 'id' | 'job_id' | 'status' | 'verdict' | 'outcome' | 'score'>
}

function parseScores(flags: readonly string[], criteria: readonly Criterion[]): CriterionScores {
  const scores = new Map<string, number>()
  for (const flag of flags) {
    const [, named, value] = /^(?:(.+)=)?\s*([+-]?\d*\.?\d+)\s*$/s.exec(flag) ?? []
    if (value === undefined)
      throw new TrialbookError(
        'usage',
        `--score takes a number such as 2 or 0.5, or criterion=number, not "${flag}".`,
      )
    const name = named?.trim() ?? (criteria.length === 1 ? criteria[0]?.name : undefined)
    if (name === undefined) {
      const each = criteria.map((criterion) => `--score ${criterion.name}=N`).join(' ')
      throw new TrialbookError('usage', `This rubric has several criteria, so name each: ${each}`)
    }
    if (scores.has(name)) throw new TrialbookError('usage', `--score gives "${name}" twice.`)
    scores.set(name, Number(value))
  }
  return Object.fromEntries(scores)
}

async function chooseSlot(
  store: Store,
  trial_id: string,
  reviewer: string,
  flags: ReviewFlags,
): Promise<SlotState> {
  if (flags.verifier !== undefined) return findSlot(store, { trial_id, verifier_name: flags.verifier })
  const all = await findSlotsOfTrial(store, trial_id)
  // What they have graded stays a candidate, so that the same command run twice never grades a second rubric.
  const fitting = all.filter(
    (slot) =>
      standingReviewBy(slot.reviews, reviewer) ||
      (flags.correct === undefined && !findGradingObstacle(slot, reviewer)),
  )
  if (fitting.length > 1) {
    const names = fitting.map(({ verifier_name }) => `"${verifier_name}"`).join(', ')
    throw new TrialbookError('usage', `This Trial is graded under ${names}. Choose one with --verifier.`)
  }
  const slot = fitting[0] ?? all[0]
  if (!slot) throw new TrialbookError('conflict', 'This Trial awaits no review.')
  return slot
}

function correctionOf(slot: SlotState, reviewer: string, reason: string): Review['corrects'] {
  const own = standingReviewBy(slot.reviews, reviewer)
  if (own) return { review_id: own.id, reason }
  throw new TrialbookError(
    'conflict',
    `${reviewer} has no review of this Trial under "${slot.verifier_name}" to correct. Only its author can correct a review.`,
  )
}

/** The flags name no review to correct, so a correction that is run again would otherwise correct itself. */
function repeatOf(slot: SlotState, review: ReviewSubmission): ReviewSubmission {
  const own = standingReviewBy(slot.reviews, review.reviewer)
  if (!own?.corrects || !review.corrects) return review
  const again = { ...review, corrects: { ...review.corrects, review_id: own.corrects.review_id } }
  return toReview(again).id === own.id ? again : review
}

export async function submitFromFlags(
  store: Store,
  trialId: string,
  flags: ReviewFlags,
): Promise<SubmittedReview> {
  const reviewer = (flags.reviewer ?? defaultReviewer()).trim()
  const slot = await chooseSlot(store, trialId, reviewer, flags)
  const { trial_id, verifier_name, verifier, is_audit } = slot
  const corrected = flags.correct === undefined ? undefined : standingReviewBy(slot.reviews, reviewer)
  const submission = {
    trial_id,
    verifier_name,
    reviewer,
    scores: parseScores(flags.score, verifier.criteria),
    feedback: flags.feedback ?? corrected?.feedback ?? '',
    citations: flags.cite ?? corrected?.citations,
    corrects: flags.correct === undefined ? undefined : correctionOf(slot, reviewer, flags.correct),
  }
  const { review_id } = await submitReview(store, repeatOf(slot, submission))
  const { id, job_id, status, verdict, outcome, score } = await findTrial(store, trial_id)
  return {
    review_id,
    verifier_name,
    reviewer,
    is_audit,
    reviews: standingReviews((await findSlot(store, slot)).reviews).length,
    reviews_required: reviewsRequired(verifier),
    trial: { id, job_id, status, verdict, outcome, score },
  }
}
