import { readBody } from '@/lib/api/read-request'
import { renewClaims } from '@/lib/store/reviews/claims/renew-claims'
import { requireReviewer, respondToReviewer, slotSchema } from '../requests'

export function POST(request: Request): Promise<Response> {
  return respondToReviewer(async (store) =>
    renewClaims(store, { slot: await readBody(request, slotSchema), reviewer: await requireReviewer() }),
  )
}
