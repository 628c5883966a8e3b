'use client'

import type { ReactNode } from 'react'
import { useAddressOfRead } from '@/app/_lib/use-read'
import { ExportMenu } from '@/components/ui/export-menu'
import { isFiltered, type TrialQuery } from '@/lib/domain/trial/filter'
import { read } from '@/lib/page-api/read'
import type { JobDownloadFormat } from '@/lib/viewing/export-formats'
import type { JobTab } from '@/lib/viewing/job-query'
import { useShownFilter } from './use-shown-filter'

interface JobExportsProps {
  jobId: string
  imported: boolean
  firstTab: JobTab
}

export function JobExports({ jobId, imported, firstTab }: JobExportsProps): ReactNode {
  const filter = useShownFilter(firstTab)
  const addressOf = useAddressOfRead()
  const hrefOf = (format: JobDownloadFormat, query?: TrialQuery): string =>
    addressOf(read('jobExport', { ...query, job_id: jobId, format }))
  const which = isFiltered(filter) ? 'each Trial that matches the filter' : 'every Trial'
  return (
    <ExportMenu
      choices={[
        {
          label: 'Report as HTML',
          hint: `One file to send: results, causes and ${isFiltered(filter) ? 'the matching Trials' : 'Trials'}`,
          href: addressOf(read('jobReport', { ...filter, job_id: jobId })),
        },
        { label: 'Trials as CSV', hint: `A row for ${which}`, href: hrefOf('csv', filter) },
        {
          label: 'Trials as JSON Lines',
          hint: `A line for ${which}`,
          href: hrefOf('jsonl', filter),
        },
        {
          label: 'Tasks file',
          hint: `The Task of ${which}, to run again${imported ? ', where the source holds its input' : ''}`,
          href: hrefOf('tasks', filter),
        },
        {
          label: 'Whole Job as a zip',
          hint: 'Imports again, with episodes and reviews',
          href: hrefOf('zip'),
        },
      ]}
    />
  )
}
