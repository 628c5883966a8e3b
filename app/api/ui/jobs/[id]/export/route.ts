import type { NextRequest } from 'next/server'
import { download, requestedFormat } from '@/lib/api/download'
import { type IdContext, respond } from '@/app/_lib/respond'
import { loadJobParams } from '@/app/jobs/[id]/search-params'
import { currentReviewer } from '@/app/reviews/current-reviewer'
import { endingOf, JOB_DOWNLOAD_FORMATS } from '@/lib/domain/export-formats'
import { openJobExport } from '@/lib/store/export/export-job'
import { exportName } from '@/lib/store/export/export-name'
import { findCurrentPlan } from '@/lib/store/jobs/job-row'

export function GET(request: NextRequest, { params }: IdContext): Promise<Response> {
  return respond(async (store) => {
    const format = requestedFormat(request.nextUrl, JOB_DOWNLOAD_FORMATS)
    const job = await findCurrentPlan(store, (await params).id)
    const viewer = await currentReviewer()
    const content = await openJobExport(store, job, { ...loadJobParams(request), format }, { viewer })
    return download(exportName(job.name, job.id) + endingOf(format), content)
  })
}
