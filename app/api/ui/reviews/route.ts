import { currentReviewer } from '@/app/reviews/current-reviewer'
import { getReviewQueue } from '@/lib/store/reviews/get-review-queue'
import { respondToReviewer } from './requests'

export function GET(): Promise<Response> {
  return respondToReviewer(async (store) => getReviewQueue(store, await currentReviewer()))
}
