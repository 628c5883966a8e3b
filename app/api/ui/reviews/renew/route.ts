import { respond } from '@/app/_lib/respond'
import { renewClaims } from '@/lib/store/reviews/renew-claims'
import { readBody, requireReviewer, slotSchema } from '../requests'

export function POST(request: Request): Promise<Response> {
  return respond(async (store) =>
    renewClaims(store, { slot: await readBody(request, slotSchema), reviewer: await requireReviewer() }),
  )
}
