import { posix } from 'node:path'
import type { NextRequest } from 'next/server'
import { download } from '@/lib/api/download'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf } from '@/app/api/ui/trials/params'
import { openArtifact } from '@/lib/store/trials/open-artifact'

export function GET({ nextUrl }: NextRequest, context: ExecutionContext): Promise<Response> {
  return respond(async (store) => {
    const path = nextUrl.searchParams.get('path') ?? ''
    return download(posix.basename(path), await openArtifact(store, await executionKeyOf(context), path))
  })
}
