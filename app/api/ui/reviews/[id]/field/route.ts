import type { NextRequest } from 'next/server'
import { type IdContext, plainText, respond } from '@/app/_lib/respond'
import { getBlindField } from '@/lib/store/reviews/blind-reads'

export function GET({ nextUrl }: NextRequest, { params }: IdContext): Promise<Response> {
  const name = nextUrl.searchParams.get('name') ?? ''
  return respond(async (store) => plainText(await getBlindField(store, (await params).id, name)))
}
