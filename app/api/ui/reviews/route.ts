import { respond } from '@/app/_lib/respond'
import { currentReviewer } from '@/app/reviews/current-reviewer'
import { getReviewQueue } from '@/lib/store/reviews/get-review-queue'

export function GET(): Promise<Response> {
  return respond(async (store) => getReviewQueue(store, await currentReviewer()))
}
