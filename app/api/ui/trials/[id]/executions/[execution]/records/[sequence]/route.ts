import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf, wholeNumber } from '@/app/api/ui/trials/params'
import { getRecordJson } from '@/lib/store/episodes/read-records'

export function GET(_request: Request, context: ExecutionContext<{ sequence: string }>): Promise<Response> {
  return respond(async (store) => {
    const sequence = wholeNumber('sequence', (await context.params).sequence)
    const json = await getRecordJson(store, await executionKeyOf(context), sequence)
    return new Response(json, { headers: { 'content-type': 'application/json' } })
  })
}
