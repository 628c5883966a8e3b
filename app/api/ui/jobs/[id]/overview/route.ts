import { type IdContext, respond } from '@/app/_lib/respond'
import { getJobOverview } from '@/lib/store/jobs/get-job-overview'

export function GET(_request: Request, { params }: IdContext): Promise<Response> {
  return respond(async (store) => getJobOverview(store, (await params).id))
}
