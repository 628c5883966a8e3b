import { type IdContext, respond } from '@/app/_lib/respond'
import { pollJob } from '@/lib/store/jobs/get-job'

export function GET(_request: Request, { params }: IdContext): Promise<Response> {
  return respond(async (store) => pollJob(store, (await params).id))
}
