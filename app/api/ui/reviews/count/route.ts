import { respond } from '@/app/_lib/respond'
import { countAwaitingReview } from '@/lib/store/reviews/count-awaiting-review'

export function GET(): Promise<Response> {
  return respond(countAwaitingReview)
}
