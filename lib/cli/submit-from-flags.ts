import type { HostedStore } from './hosted/hosted-store'
import { TrialbookError } from '@/lib/domain/errors'
import { finalReview, type Review } from '@/lib/domain/reviews/review'
import { reviewerOf } from '@/lib/domain/reviews/reviewer'
import {
  findGradingObstacle,
  findSettlingObstacle,
  type SlotState,
  currentReviewBy,
} from '@/lib/domain/reviews/slot'
import type { ReviewSubmission } from '@/lib/domain/reviews/submission'
import {
  type Criterion,
  namedRatingsOf,
  type Rating,
  type Ratings,
  spellRatings,
} from '@/lib/domain/scoring/rubric'
import { answerRequest } from '@/lib/store/reviews/review-requests'
import type { SubmittedReview } from '@/lib/results/schemas/reviews'
import { findSlot, findSlotsOfTrial } from '@/lib/store/reviews/claims/slot-state'
import { toReview } from '@/lib/store/reviews/submit-review'
import type { Store } from '@/lib/store/store'
import { defaultReviewer } from '@/lib/system/default-reviewer'
import { printNote } from './output'

export interface ReviewFlags {
  verifier?: string
  score: string[]
  feedback?: string
  cite?: number[]
  reviewer?: string
  correct?: string
  settle?: string
}

const NUMBER = /^[+-]?\d*\.?\d+$/

function parseScores(flags: readonly string[], criteria: readonly Criterion[]): Ratings {
  const scores = new Map<string, Rating>()
  for (const flag of flags) {
    const [, named, value = ''] = /^(?:(.+)=)?(.*)$/s.exec(flag)?.map((part) => part?.trim()) ?? []
    const name = named ?? (criteria.length === 1 ? criteria[0]?.name : undefined)
    const criterion = criteria.find((each) => each.name === name)
    const takesWords = (criterion ? [criterion] : criteria).some((each) => namedRatingsOf(each).length > 0)
    if (!takesWords && !NUMBER.test(value))
      throw new TrialbookError(
        'usage',
        `--score takes a number such as 2 or 0.5, or criterion=number, not "${flag}".`,
      )
    if (name === undefined) {
      const each = criteria.map((criterion) => `--score ${criterion.name}=N`).join(' ')
      throw new TrialbookError('usage', `This rubric has several criteria, so name each: ${each}`)
    }
    if (scores.has(name)) throw new TrialbookError('usage', `--score gives "${name}" twice.`)
    scores.set(name, NUMBER.test(value) ? Number(value) : value)
  }
  return spellRatings(criteria, Object.fromEntries(scores))
}

function chooseSlot<Slot extends SlotState>(all: Slot[], reviewer: string, flags: ReviewFlags): Slot {
  // What they have graded stays a candidate, so that the same command run twice never grades a second rubric.
  const fitting = all.filter((slot) =>
    flags.settle === undefined
      ? currentReviewBy(slot.reviews, reviewer) ||
        (flags.correct === undefined && !findGradingObstacle(slot, reviewer))
      : !findSettlingObstacle(slot),
  )
  if (fitting.length > 1) {
    const names = fitting.map(({ verifier_name }) => `"${verifier_name}"`).join(', ')
    throw new TrialbookError('usage', `This Trial is graded under ${names}. Choose one with --verifier.`)
  }
  const slot = fitting[0] ?? all[0]
  if (slot) return slot
  const under = flags.verifier === undefined ? '' : ` under "${flags.verifier}"`
  throw new TrialbookError('conflict', `This Trial awaits no review${under}.`)
}

function correctionOf(slot: SlotState, reviewer: string, reason: string): Review['corrects'] {
  const own = currentReviewBy(slot.reviews, reviewer)
  if (!own)
    throw new TrialbookError(
      'conflict',
      `${reviewer} has no review of this Trial under "${slot.verifier_name}" to correct. Only its author can correct a review.`,
    )
  if (finalReview(slot.reviews))
    printNote('This Trial has a final grade, which a correction does not replace.')
  return { review_id: own.id, reason }
}

/** The flags name no review to correct, so a correction that is run again would otherwise correct itself. */
function repeatOf(slot: SlotState, review: ReviewSubmission): ReviewSubmission {
  const own = currentReviewBy(slot.reviews, review.reviewer)
  if (!own?.corrects || !review.corrects) return review
  const again = { ...review, corrects: { ...review.corrects, review_id: own.corrects.review_id } }
  return toReview(again).id === own.id ? again : review
}

function fillIn(slot: SlotState, reviewer: string, flags: ReviewFlags): ReviewSubmission {
  const { trial_id, verifier_name, verifier } = slot
  const corrected = flags.correct === undefined ? undefined : currentReviewBy(slot.reviews, reviewer)
  return repeatOf(slot, {
    trial_id,
    verifier_name,
    reviewer,
    scores: parseScores(flags.score, verifier.criteria),
    feedback: flags.feedback ?? corrected?.feedback ?? '',
    citations: flags.cite ?? corrected?.citations,
    corrects: flags.correct === undefined ? undefined : correctionOf(slot, reviewer, flags.correct),
    settles: flags.settle === undefined ? undefined : { reason: flags.settle },
  })
}

export async function submitFromFlags(
  store: Store,
  trial_id: string,
  flags: ReviewFlags,
): Promise<SubmittedReview> {
  const reviewer = (flags.reviewer ?? defaultReviewer()).trim()
  const slot =
    flags.verifier === undefined
      ? chooseSlot(await findSlotsOfTrial(store, trial_id), reviewer, flags)
      : await findSlot(store, { trial_id, verifier_name: flags.verifier })
  return answerRequest(store, fillIn(slot, reviewer, flags))
}

export async function submitToHosted(
  project: HostedStore,
  trialId: string,
  flags: ReviewFlags,
): Promise<SubmittedReview> {
  const requests = await project.listRequests(trialId, flags.reviewer ?? defaultReviewer())
  const reviewer = reviewerOf(requests.reviewer, flags.reviewer)
  const named = requests.items.filter((each) => (flags.verifier ?? each.verifier_name) === each.verifier_name)
  const request = chooseSlot(named, reviewer, flags)
  return project.submitReview(request.id, fillIn(request, reviewer, flags))
}
