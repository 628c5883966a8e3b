import type { NextRequest } from 'next/server'
import { respond } from '@/app/_lib/respond'
import { type ExecutionContext, executionKeyOf } from '@/app/api/ui/trials/params'
import { previewArtifact } from '@/lib/store/trials/preview-artifact'

export function GET({ nextUrl }: NextRequest, context: ExecutionContext): Promise<Response> {
  const path = nextUrl.searchParams.get('path') ?? ''
  return respond(async (store) => previewArtifact(store, await executionKeyOf(context), path))
}
