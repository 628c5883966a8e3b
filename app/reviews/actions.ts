'use server'

import { z } from 'zod'
import { isTrialbookError } from '@/lib/domain/errors'
import type { ReviewRefusal, ReviewSubmission } from '@/lib/domain/reviews/submission'
import type { ReviewSlot } from '@/lib/store/reviews/open-reviews'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { sharedStore } from '@/lib/store/shared-store'

/** Only the shape: the operation holds the rules, and words them for the reviewer. */
const submissionSchema = z.object({
  trial_id: z.string(),
  verifier_name: z.string(),
  reviewer: z.string(),
  scores: z.record(z.string(), z.number()),
  feedback: z.string(),
})

export async function submitReviewAction(
  submission: ReviewSubmission,
): Promise<{ next: ReviewSlot | null } | { refusal: ReviewRefusal }> {
  try {
    await submitReview(sharedStore(), submissionSchema.parse(submission))
    return { next: null }
  } catch (error) {
    if (!isTrialbookError(error)) throw error
    return { refusal: { message: error.message, fields: error.fields, final: error.code === 'conflict' } }
  }
}
