import type { NextRequest } from 'next/server'
import { type IdContext, respond } from '@/app/_lib/respond'
import { wholeField } from '@/app/trials/cut-trial'
import { getTrial } from '@/lib/store/trials/get-trial'

const AS_TEXT = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }

export function GET({ nextUrl }: NextRequest, { params }: IdContext): Promise<Response> {
  return respond(async (store) => {
    const detail = await getTrial(store, (await params).id)
    return new Response(wholeField(detail, nextUrl.searchParams.get('path') ?? ''), { headers: AS_TEXT })
  })
}
