import { posix } from 'node:path'
import { Readable } from 'node:stream'
import contentDisposition from 'content-disposition'
import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf } from '@/app/api/ui/trials/params'
import { openArtifact } from '@/lib/store/trials/open-artifact'

export function GET({ nextUrl }: NextRequest, context: ExecutionContext): Promise<Response> {
  return respond(async (store) => {
    const path = nextUrl.searchParams.get('path') ?? ''
    const content = await openArtifact(store, await executionKeyOf(context), path)
    // An Agent may have written HTML or SVG, so the browser is told to save the bytes and never to read them.
    const headers = {
      'content-type': 'application/octet-stream',
      'content-disposition': contentDisposition(posix.basename(path)),
      'content-security-policy': "sandbox; default-src 'none'",
      'x-content-type-options': 'nosniff',
    }
    return new Response(Readable.toWeb(content) as ReadableStream, { headers })
  })
}
