import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf } from '@/app/api/ui/trials/params'
import { findLeaks } from '@/lib/store/checks/find-leaks'

export function GET({ signal }: Request, context: ExecutionContext): Promise<Response> {
  return respond(async (store) => findLeaks(store, await executionKeyOf(context), signal))
}
