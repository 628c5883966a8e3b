import type { NextRequest } from 'next/server'
import { type IdContext, respond } from '@/app/_lib/respond'
import { sequenceRangeOf } from '@/app/api/ui/trials/params'
import { listBlindEntries } from '@/lib/store/reviews/blind-reads'

export function GET({ nextUrl }: NextRequest, { params }: IdContext): Promise<Response> {
  return respond(async (store) => listBlindEntries(store, (await params).id, sequenceRangeOf(nextUrl)))
}
