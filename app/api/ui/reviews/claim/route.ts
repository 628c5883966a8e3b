import { z } from 'zod'
import { readBody } from '@/lib/api/read-request'
import { claimReviews } from '@/lib/store/reviews/claims/claim-reviews'
import { requireReviewer, respondToReviewer, sentIdSchema, slotSchema } from '../requests'

const claimSchema = z.object({
  wanted: slotSchema.extend({ verifier_name: z.string().nullable() }).optional(),
  scope: z.object({ job_id: sentIdSchema, verifier_name: z.string() }).partial().optional(),
  skipped: z.array(slotSchema),
})

export function POST(request: Request): Promise<Response> {
  return respondToReviewer(async (store) =>
    claimReviews(store, { ...(await readBody(request, claimSchema)), reviewer: await requireReviewer() }),
  )
}
