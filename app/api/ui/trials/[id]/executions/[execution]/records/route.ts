import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf, wholeNumber } from '@/app/api/ui/trials/params'
import { listTimelineEntries } from '@/lib/store/episodes/read-records'

export function GET(
  { nextUrl: { searchParams } }: NextRequest,
  context: ExecutionContext,
): Promise<Response> {
  return respond(async (store) =>
    listTimelineEntries(store, await executionKeyOf(context), {
      from: wholeNumber('from', searchParams.get('from')),
      to: wholeNumber('to', searchParams.get('to')),
    }),
  )
}
