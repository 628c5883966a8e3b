import { countAwaitingReview } from '@/lib/store/reviews/count-awaiting-review'
import { respondToReviewer } from '../requests'

export function GET(): Promise<Response> {
  return respondToReviewer(countAwaitingReview)
}
