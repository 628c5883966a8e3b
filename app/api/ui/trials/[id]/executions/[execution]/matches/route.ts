import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf, wholeNumber } from '@/app/api/ui/trials/params'
import { findMatches } from '@/lib/store/episodes/read-outline'

export function GET({ nextUrl }: NextRequest, context: ExecutionContext): Promise<Response> {
  return respond(async (store) => {
    const text = nextUrl.searchParams.get('text')
    return findMatches(store, await executionKeyOf(context), {
      sought: text === null ? 'errors' : { text },
      at: wholeNumber('at', nextUrl.searchParams.get('at')),
    })
  })
}
