import type { NextRequest } from 'next/server'
import { type IdContext, respond } from '@/app/_lib/respond'
import { loadTrialQuery } from '@/components/job/trial-query'
import { previewAudit } from '@/lib/store/audits/preview-audit'

export function GET(request: NextRequest, { params }: IdContext): Promise<Response> {
  return respond(async (store) => previewAudit(store, (await params).id, loadTrialQuery(request)))
}
