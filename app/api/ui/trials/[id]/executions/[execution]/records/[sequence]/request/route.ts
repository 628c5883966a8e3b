import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf, wholeNumber } from '@/app/api/ui/trials/params'
import { getRequestPage } from '@/lib/store/episodes/read-request'

export function GET(
  { nextUrl }: NextRequest,
  context: ExecutionContext<{ sequence: string }>,
): Promise<Response> {
  return respond(async (store) =>
    getRequestPage(store, await executionKeyOf(context), {
      sequence: wholeNumber('sequence', (await context.params).sequence),
      from: wholeNumber('from', nextUrl.searchParams.get('from')),
    }),
  )
}
