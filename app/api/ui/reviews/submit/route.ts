import { z } from 'zod'
import { readBody } from '@/lib/api/read-request'
import { isTrialbookError } from '@/lib/domain/errors'
import type { ReviewRefusal } from '@/lib/domain/reviews/submission'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { requireReviewer, respondToReviewer, slotSchema } from '../requests'

const gradeSchema = slotSchema.extend({
  scores: z.record(z.string(), z.number()),
  feedback: z.string(),
  citations: z.array(z.number()).optional(),
  corrects: z.object({ review_id: z.string(), reason: z.string() }).optional(),
})

/** Answers null once the review is saved, or else why it was refused. */
export function POST(request: Request): Promise<Response> {
  return respondToReviewer(async (store): Promise<ReviewRefusal | null> => {
    const grade = await readBody(request, gradeSchema)
    try {
      await submitReview(store, { ...grade, reviewer: await requireReviewer() })
      return null
    } catch (error) {
      if (!isTrialbookError(error)) throw error
      const { message, fields, code } = error
      return { message, fields, final: code === 'conflict' || code === 'not_found' }
    }
  })
}
