import { type IdContext, respondToPolls } from '@/app/_lib/respond'
import { isBeingRun } from '@/lib/domain/job/status'
import { getJob } from '@/lib/store/jobs/get-job'

export function GET(request: Request, { params }: IdContext): Promise<Response> {
  return respondToPolls(request, async (store) => getJob(store, (await params).id), isBeingRun)
}
