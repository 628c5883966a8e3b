import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf, wholeNumber } from '@/app/api/ui/trials/params'
import { listTurns } from '@/lib/store/episodes/read-outline'

export function GET({ nextUrl }: NextRequest, context: ExecutionContext): Promise<Response> {
  return respond(async (store) =>
    listTurns(store, await executionKeyOf(context), wholeNumber('from', nextUrl.searchParams.get('from'))),
  )
}
