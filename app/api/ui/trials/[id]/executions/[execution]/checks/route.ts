import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf } from '@/app/api/ui/trials/params'
import { getCheckFacts } from '@/lib/store/checks/get-check-facts'

export function GET(_request: Request, context: ExecutionContext): Promise<Response> {
  return respond(async (store) => getCheckFacts(store, await executionKeyOf(context)))
}
