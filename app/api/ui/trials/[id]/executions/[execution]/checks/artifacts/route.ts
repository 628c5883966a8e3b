import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf } from '@/app/api/ui/trials/params'
import { auditArtifacts } from '@/lib/store/checks/audit-artifacts'

export function GET({ signal }: Request, context: ExecutionContext): Promise<Response> {
  return respond(async (store) => auditArtifacts(store, await executionKeyOf(context), signal))
}
