'use client'

import { Plus } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import { lazy, type ReactNode, Suspense } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, usePageRead } from '@/app/_lib/use-read'
import { useWrite } from '@/app/_lib/use-write'
import { FileDrop, ImportButton } from '@/components/jobs/file-drop'
import { JobFilters } from '@/components/jobs/job-filters'
import { JobsTable } from '@/components/jobs/jobs-table'
import { NoJobs, NoMatches } from '@/components/jobs/no-jobs'
import { UploadList } from '@/components/jobs/upload-list'
import { Button, ButtonLink } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { useRouter } from '@/components/ui/link'
import { PageHeader } from '@/components/ui/page-header'
import { Pager } from '@/components/ui/pager'
import { isBeingRun } from '@/lib/domain/job/status'
import { PAGE_SIZE } from '@/lib/page-api/paging'
import { read } from '@/lib/page-api/read'
import { countOf } from '@/lib/values/format'
import type { JobQuery } from '@/lib/viewing/job-query'
import { JobMenu } from '../job-menu'
import { jobsParsers } from './search-params'
import { useTickedJobs } from './use-ticked-jobs'
import { useUploads } from './use-uploads'

const EvalGroups = lazy(async () => ({ default: (await import('./eval-groups')).EvalGroups }))

function CompareButton({ jobIds }: { jobIds: string[] }): ReactNode {
  if (jobIds.length === 0)
    return (
      <Button disabled className="max-sm:hidden">
        Tick Jobs to compare
      </Button>
    )
  return (
    <ButtonLink variant="primary" href={`/compare?${new URLSearchParams(jobIds.map((id) => ['job', id]))}`}>
      Compare {countOf(jobIds.length, 'Job')}
    </ButtonLink>
  )
}

export function JobsClient(): ReactNode {
  const write = useWrite()
  const router = useRouter()
  const [params, setParams] = useQueryStates(jobsParsers, { history: 'push' })
  const { uploads, add, dismiss } = useUploads()
  const { hasEvals, hasExample } = usePageRead(read('launchChoices', {}), { isFixed: true })
  const jobs = usePageRead(read('jobs', params), {
    pollMs: ({ items }) => (items.length === 0 || items.some(isBeingRun) ? LIVE_POLL_MS : IDLE_POLL_MS),
  })
  const [ticked, toggle] = useTickedJobs(jobs.items)

  function changeQuery(change: JobQuery): void {
    // Back leaves a search in one step, and not letter by letter.
    void setParams({ ...change, page: null }, { history: change.q && params.q ? 'replace' : 'push' })
  }

  async function playExample(): Promise<void> {
    router.push(`/jobs/${await write('playExample', {})}`)
  }

  const hasJobs = jobs.choices.current + jobs.choices.archived > 0
  const isGrouped = params.group !== null && jobs.total > 0
  const queryProps = { query: params, onChange: changeQuery }
  return (
    <div className="space-y-4">
      <PageHeader
        title="Jobs"
        actions={
          hasJobs && (
            <>
              {hasEvals && (
                <ButtonLink variant="quiet" href="/workers" className="max-sm:hidden">
                  Workers
                </ButtonLink>
              )}
              <ButtonLink href="/jobs/new">
                <Plus className="size-4" /> New Job
              </ButtonLink>
              <ImportButton onFiles={add} />
              {!params.group && <CompareButton jobIds={ticked} />}
            </>
          )
        }
      />
      <FileDrop onFiles={add} />
      <UploadList uploads={uploads} onDismiss={dismiss} />
      <Card className={isGrouped ? '*:border-b-0' : undefined}>
        {hasJobs ? (
          <JobFilters list={jobs} {...queryProps} />
        ) : (
          <NoJobs hasEvals={hasEvals} onPlayExample={hasExample ? playExample : null} onFiles={add} />
        )}
        {hasJobs && jobs.total === 0 && <NoMatches list={jobs} {...queryProps} />}
        {jobs.total > 0 && !isGrouped && (
          <JobsTable
            jobs={jobs.items}
            ticked={ticked}
            onToggle={toggle}
            menuOf={(job) => <JobMenu job={job} isInList />}
            {...queryProps}
          />
        )}
        {!isGrouped && (
          <Pager
            page={params.page}
            pageSize={PAGE_SIZE}
            total={jobs.total}
            rows={jobs.items.length}
            onPage={(page, options) => setParams({ page }, options)}
          />
        )}
      </Card>
      <Suspense>{isGrouped && <EvalGroups />}</Suspense>
    </div>
  )
}
