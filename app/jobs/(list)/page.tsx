import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { sharedServices } from '@/lib/server/services'
import { listJobs } from '@/lib/store/jobs/list-jobs'
import { JobsClient } from './client'
import { jobsRequest, jobsUrl, loadJobsParams } from './search-params'

export const metadata: Metadata = { title: 'Jobs' }

export default async function JobsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const params = await loadJobsParams(searchParams)
  const { example, launcher } = sharedServices()
  const { data, hasExample } = await load(async (store) => ({
    data: await listJobs(store, jobsRequest(params)),
    hasExample: example.landsIn(store),
  }))
  return (
    <JobsClient
      preloaded={{ url: jobsUrl(params), data }}
      hasEvals={launcher.hasEvals}
      hasExample={hasExample}
    />
  )
}
