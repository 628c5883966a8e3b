import { createLoader, createParser, createSerializer, parseAsString } from 'nuqs/server'
import { idSchema } from '@/lib/domain/scalars'
import type { ReviewSlot } from '@/lib/store/reviews/open-reviews'

const reviewParams = {
  verifier: parseAsString,
  /** The Trial that was graded just before. */
  saved: createParser({ parse: (text) => idSchema.safeParse(text).data ?? null, serialize: String }),
}
export const loadReviewParams = createLoader(reviewParams)
const withParams = createSerializer(reviewParams)

export const QUEUE_URL = '/api/ui/reviews'

/** The grading view, or the queue when nothing is left to grade. */
export function gradingHref(slot: ReviewSlot | null, saved: string | null = null): string {
  if (!slot) return withParams('/reviews', { saved })
  return withParams(`/reviews/${slot.trial_id}`, { verifier: slot.verifier_name, saved })
}
