import type { NextRequest } from 'next/server'
import { type IdContext, plainText } from '@/app/_lib/respond'
import { getBlindField } from '@/lib/store/reviews/blind/blind-reads'
import { respondToReviewer } from '../../requests'

export function GET({ nextUrl }: NextRequest, { params }: IdContext): Promise<Response> {
  const name = nextUrl.searchParams.get('name') ?? ''
  return respondToReviewer(async (store) => plainText(await getBlindField(store, (await params).id, name)))
}
