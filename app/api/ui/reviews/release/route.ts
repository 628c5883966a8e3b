import { readBody } from '@/lib/api/read-request'
import { releaseClaims } from '@/lib/store/reviews/claims/release-claims'
import { requireReviewer, respondToReviewer, slotSchema } from '../requests'

export function POST(request: Request): Promise<Response> {
  return respondToReviewer(async (store) => {
    const slots = await readBody(request, slotSchema.array())
    await releaseClaims(store, { slots, reviewer: await requireReviewer() })
    return null
  })
}
