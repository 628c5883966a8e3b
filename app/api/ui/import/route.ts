import { Readable } from 'node:stream'
import type { ReadableStream } from 'node:stream/web'
import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { sharedServices } from '@/lib/server/services'

/** A route rather than a server action, which would hold the whole file in memory and show no progress. */
export function POST({ nextUrl, headers, body }: NextRequest): Promise<Response> {
  return respond(({ projectId }) =>
    sharedServices().importUpload({
      projectId,
      name: nextUrl.searchParams.get('name') ?? '',
      size: Number(headers.get('content-length')) || null,
      content: body ? Readable.fromWeb(body as ReadableStream) : Readable.from([]),
    }),
  )
}
