import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf } from '@/app/api/ui/trials/params'
import { getOutlineTotals } from '@/lib/store/episodes/read-outline'

export function GET(_request: Request, context: ExecutionContext): Promise<Response> {
  return respond(async (store) => getOutlineTotals(store, await executionKeyOf(context)))
}
