import { type IdContext, respondToViewers } from '@/app/_lib/respond'
import { getJobOverview } from '@/lib/store/jobs/get-job-overview'

export function GET(request: Request, { params }: IdContext): Promise<Response> {
  return respondToViewers(request, async (store) => getJobOverview(store, (await params).id))
}
