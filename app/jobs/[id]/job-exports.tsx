'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { isFiltered, trialFilterParsers } from '@/components/job/trial-query'
import { ExportMenu } from '@/components/ui/export-menu'
import { exportUrl, jobParsers } from './search-params'

export function JobExports({ jobId, imported }: { jobId: string; imported: boolean }): ReactNode {
  const [{ tab }] = useQueryStates(jobParsers)
  const [inUrl] = useQueryStates(trialFilterParsers)
  // The filter stays in the URL under other tabs, but only counts where it can be seen.
  const filter = tab === 'trials' ? inUrl : {}
  const which = isFiltered(filter) ? 'each Trial that matches the filter' : 'every Trial'
  return (
    <ExportMenu
      choices={[
        { label: 'Trials as CSV', hint: `A row for ${which}`, href: exportUrl(jobId, 'csv', filter) },
        {
          label: 'Trials as JSON Lines',
          hint: `A line for ${which}`,
          href: exportUrl(jobId, 'jsonl', filter),
        },
        {
          label: 'Tasks file',
          hint: `The Task of ${which}, to run again${imported ? ', where the source holds its input' : ''}`,
          href: exportUrl(jobId, 'tasks', filter),
        },
        {
          label: 'Whole Job as a zip',
          hint: 'Imports again, with episodes and reviews',
          href: exportUrl(jobId, 'zip'),
        },
      ]}
    />
  )
}
