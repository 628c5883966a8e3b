import type { NextRequest } from 'next/server'
import { pageParser, pageRequest } from '@/app/_lib/paging'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf } from '@/app/api/ui/trials/params'
import { listCallUsage } from '@/lib/store/episodes/list-call-usage'

export function GET({ nextUrl }: NextRequest, context: ExecutionContext): Promise<Response> {
  const page = pageParser.parse(nextUrl.searchParams.get('page') ?? '') ?? 1
  return respond(async (store) => listCallUsage(store, await executionKeyOf(context), pageRequest(page)))
}
