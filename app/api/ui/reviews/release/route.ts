import { respond } from '@/app/_lib/respond'
import { releaseClaims } from '@/lib/store/reviews/release-claims'
import { readBody, requireReviewer, slotSchema } from '../requests'

export function POST(request: Request): Promise<Response> {
  return respond(async (store) => {
    const slots = await readBody(request, slotSchema.array())
    await releaseClaims(store, { slots, reviewer: await requireReviewer() })
    return null
  })
}
