import { Readable } from 'node:stream'
import type { NextRequest } from 'next/server'
import { download, requestedFormat } from '@/lib/api/download'
import { type IdContext, respond } from '@/app/_lib/respond'
import { wholeNumber } from '@/app/api/ui/trials/params'
import { TRIAL_EXPORT_FORMATS } from '@/lib/domain/export-formats'
import { exportTrial } from '@/lib/store/export/export-trial'

export function GET({ nextUrl }: NextRequest, { params }: IdContext): Promise<Response> {
  return respond(async (store) => {
    const execution = nextUrl.searchParams.get('execution')
    const { fileName, json } = await exportTrial(store, (await params).id, {
      format: requestedFormat(nextUrl, TRIAL_EXPORT_FORMATS),
      executionId: execution === null ? undefined : wholeNumber('execution', execution),
    })
    return download(fileName, Readable.from(Buffer.from(json)))
  })
}
