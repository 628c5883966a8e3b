'use client'

import { useQueryStates } from 'nuqs'
import { type ReactNode, useState } from 'react'
import { PAGE_SIZE } from '@/app/_lib/paging'
import { IDLE_POLL_MS, LIVE_POLL_MS, type Preloaded, useServerData } from '@/app/_lib/use-server-data'
import { FileDrop, ImportButton } from '@/components/jobs/file-drop'
import { JobsTable } from '@/components/jobs/jobs-table'
import { NoJobs } from '@/components/jobs/no-jobs'
import { UploadList } from '@/components/jobs/upload-list'
import { Button, ButtonLink } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { PageHeader } from '@/components/ui/page-header'
import { Pager } from '@/components/ui/pager'
import { countOf } from '@/lib/domain/format'
import { isBeingRun } from '@/lib/domain/job-status'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import type { Page } from '@/lib/store/page'
import { jobsParsers, jobsUrl } from './search-params'
import { useUploads } from './use-uploads'

function CompareButton({ jobIds }: { jobIds: string[] }): ReactNode {
  if (jobIds.length === 0) return <Button disabled>Tick Jobs to compare</Button>
  return (
    <ButtonLink variant="primary" href={`/compare?${new URLSearchParams(jobIds.map((id) => ['job', id]))}`}>
      Compare {countOf(jobIds.length, 'Job')}
    </ButtonLink>
  )
}

export function JobsClient({ preloaded }: { preloaded: Preloaded<Page<JobSummary>> }): ReactNode {
  const [params, setParams] = useQueryStates(jobsParsers, { history: 'push' })
  const [ticked, setTicked] = useState<string[]>([])
  const { uploads, add, dismiss } = useUploads()
  const jobs =
    useServerData(jobsUrl(params), {
      preloaded,
      pollMs: ({ items }) => (items.length === 0 || items.some(isBeingRun) ? LIVE_POLL_MS : IDLE_POLL_MS),
    }) ?? preloaded.data

  function toggle(id: string): void {
    setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id])
  }

  return (
    <div className="space-y-3">
      <PageHeader
        title="Jobs"
        actions={
          <>
            <ImportButton onFiles={add} />
            {jobs.total > 0 && <CompareButton jobIds={ticked} />}
          </>
        }
      />
      <FileDrop onFiles={add} />
      <UploadList uploads={uploads} onDismiss={dismiss} />
      <Card>
        {jobs.total === 0 ? <NoJobs /> : <JobsTable jobs={jobs.items} ticked={ticked} onToggle={toggle} />}
        <Pager
          page={params.page}
          pageSize={PAGE_SIZE}
          total={jobs.total}
          onPage={(page) => setParams({ page })}
        />
      </Card>
    </div>
  )
}
