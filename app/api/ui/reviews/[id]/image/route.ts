import { posix } from 'node:path'
import type { NextRequest } from 'next/server'
import { download } from '@/lib/api/download'
import type { IdContext } from '@/app/_lib/respond'
import { openBlindImage } from '@/lib/store/reviews/blind/blind-reads'
import { respondToReviewer } from '../../requests'

export function GET({ nextUrl }: NextRequest, { params }: IdContext): Promise<Response> {
  const path = nextUrl.searchParams.get('path') ?? ''
  return respondToReviewer(async (store) =>
    download(posix.basename(path), await openBlindImage(store, (await params).id, path)),
  )
}
