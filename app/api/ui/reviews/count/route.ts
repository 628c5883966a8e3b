import { countAwaitingReview } from '@/lib/store/reviews/queue/count-awaiting-review'
import { respondToReviewer } from '../requests'

export function GET(): Promise<Response> {
  return respondToReviewer(countAwaitingReview)
}
