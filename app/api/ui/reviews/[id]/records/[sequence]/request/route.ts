import type { NextRequest } from 'next/server'
import type { IdContext } from '@/app/_lib/respond'
import { wholeNumber } from '@/app/api/ui/trials/params'
import { getBlindRequestPage } from '@/lib/store/reviews/blind/blind-reads'
import { respondToReviewer } from '../../../../requests'

export function GET(
  { nextUrl }: NextRequest,
  { params }: IdContext<{ sequence: string }>,
): Promise<Response> {
  return respondToReviewer(async (store) => {
    const { id, sequence } = await params
    return getBlindRequestPage(store, id, {
      sequence: wholeNumber('sequence', sequence),
      from: wholeNumber('from', nextUrl.searchParams.get('from')),
    })
  })
}
