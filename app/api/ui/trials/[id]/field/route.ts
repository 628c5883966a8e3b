import type { NextRequest } from 'next/server'
import { type IdContext, plainText, respond } from '@/app/_lib/respond'
import { wholeField } from '@/app/trials/cut-trial'
import { getTrial } from '@/lib/store/trials/get-trial'

export function GET({ nextUrl }: NextRequest, { params }: IdContext): Promise<Response> {
  return respond(async (store) => {
    const detail = await getTrial(store, (await params).id)
    return plainText(wholeField(detail, nextUrl.searchParams.get('path') ?? ''))
  })
}
