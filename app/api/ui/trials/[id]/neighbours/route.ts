import { type IdContext, respond } from '@/app/_lib/respond'
import { loadTrialQuery } from '@/components/job/trial-query'
import { getNeighbours } from '@/lib/store/trials/get-neighbours'

export function GET(request: Request, { params }: IdContext): Promise<Response> {
  return respond(async (store) => getNeighbours(store, (await params).id, loadTrialQuery(request)))
}
