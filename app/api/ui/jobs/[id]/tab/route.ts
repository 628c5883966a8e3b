import { type IdContext, respondToViewers } from '@/app/_lib/respond'
import { readTab } from '@/app/jobs/[id]/read-tab'
import { loadJobParams } from '@/app/jobs/[id]/search-params'

export function GET(request: Request, { params }: IdContext): Promise<Response> {
  return respondToViewers(request, async (store) => readTab(store, (await params).id, loadJobParams(request)))
}
