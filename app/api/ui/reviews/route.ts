import { currentReviewer } from '@/app/reviews/current-reviewer'
import { getQueueFor } from '@/lib/store/reviews/queue/get-queue-for'
import { respondToReviewer } from './requests'

export function GET(): Promise<Response> {
  return respondToReviewer(async (store, { project }) =>
    getQueueFor(store, await currentReviewer(), project.role),
  )
}
