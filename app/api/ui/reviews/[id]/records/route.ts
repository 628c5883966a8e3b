import type { NextRequest } from 'next/server'
import type { IdContext } from '@/app/_lib/respond'
import { sequenceRangeOf } from '@/app/api/ui/trials/params'
import { listBlindEntries } from '@/lib/store/reviews/blind/blind-reads'
import { respondToReviewer } from '../../requests'

export function GET({ nextUrl }: NextRequest, { params }: IdContext): Promise<Response> {
  return respondToReviewer(async (store) =>
    listBlindEntries(store, (await params).id, sequenceRangeOf(nextUrl)),
  )
}
