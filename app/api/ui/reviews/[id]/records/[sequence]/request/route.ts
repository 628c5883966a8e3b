import type { NextRequest } from 'next/server'
import { type IdContext, respond } from '@/app/_lib/respond'
import { wholeNumber } from '@/app/api/ui/trials/params'
import { getBlindRequestPage } from '@/lib/store/reviews/blind-reads'

export function GET(
  { nextUrl }: NextRequest,
  { params }: IdContext<{ sequence: string }>,
): Promise<Response> {
  return respond(async (store) => {
    const { id, sequence } = await params
    return getBlindRequestPage(store, id, {
      sequence: wholeNumber('sequence', sequence),
      from: wholeNumber('from', nextUrl.searchParams.get('from')),
    })
  })
}
