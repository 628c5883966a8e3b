import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf, sequenceRangeOf } from '@/app/api/ui/trials/params'
import { listTimelineEntries } from '@/lib/store/episodes/read-records'

export function GET({ nextUrl }: NextRequest, context: ExecutionContext): Promise<Response> {
  return respond(async (store) =>
    listTimelineEntries(store, await executionKeyOf(context), sequenceRangeOf(nextUrl)),
  )
}
