import { z } from 'zod'
import { TrialbookError } from '@/lib/domain/errors'
import { claimReviews } from '@/lib/store/reviews/claims/claim-reviews'
import { releaseClaims } from '@/lib/store/reviews/claims/release-claims'
import { renewClaims } from '@/lib/store/reviews/claims/renew-claims'
import { getCorrection } from '@/lib/store/reviews/get-correction'
import { countAwaitingReview } from '@/lib/store/reviews/queue/count-awaiting-review'
import { getQueueFor } from '@/lib/store/reviews/queue/get-queue-for'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { type Context, declareRead, declareWrite } from './declare'
import { nothing, ofTrial, sentId } from './inputs'

const slot = ofTrial.extend({ verifier_name: z.string() })

function nameOf({ reviewer }: Context): string {
  if (reviewer) return reviewer
  throw new TrialbookError(
    'invalid_input',
    'This browser no longer has your name. Reload the page to give it.',
  )
}

export const reviewReads = {
  reviewQueue: declareRead({
    role: 'reviewer',
    input: nothing,
    run: ({ store, reviewer, access }) => getQueueFor(store, reviewer, access.project.role),
  }),
  awaitingCount: declareRead({
    role: 'reviewer',
    input: nothing,
    run: ({ store }) => countAwaitingReview(store),
  }),
  /** The reviewer's given review, or else their last. */
  correction: declareRead({
    role: 'reviewer',
    input: z.object({ review_id: z.string().optional() }),
    run: (context, { review_id }) => getCorrection(context.store, { review_id, reviewer: nameOf(context) }),
  }),
}

export const reviewWrites = {
  claimReviews: declareWrite({
    role: 'reviewer',
    isIdempotent: true,
    input: z.object({
      wanted: slot.extend({ verifier_name: z.string().nullable() }).optional(),
      scope: z.object({ job_id: sentId, verifier_name: z.string() }).partial().optional(),
      skipped: z.array(slot).readonly(),
    }),
    run: (context, request) => claimReviews(context.store, { ...request, reviewer: nameOf(context) }),
  }),
  renewClaims: declareWrite({
    role: 'reviewer',
    isIdempotent: true,
    input: slot,
    run: (context, held) => renewClaims(context.store, { slot: held, reviewer: nameOf(context) }),
  }),
  releaseClaims: declareWrite({
    role: 'reviewer',
    isIdempotent: true,
    input: z.object({ slots: z.array(slot) }),
    run: (context, { slots }) => releaseClaims(context.store, { slots, reviewer: nameOf(context) }),
  }),
  submitReview: declareWrite({
    role: 'reviewer',
    isIdempotent: true,
    input: slot.extend({
      scores: z.record(z.string(), z.number()),
      feedback: z.string(),
      citations: z.array(z.number()).optional(),
      corrects: z.object({ review_id: z.string(), reason: z.string() }).optional(),
    }),
    // Its result names the Trial's score, which a reviewer must not see.
    run: async (context, grade) =>
      void (await submitReview(context.store, { ...grade, reviewer: nameOf(context) })),
  }),
}
