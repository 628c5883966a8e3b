import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { preload, Preloaded } from '@/app/_lib/preload'
import { read } from '@/lib/page-api/read'
import { JobsClient } from './client'
import { loadJobsParams } from './search-params'

export const metadata: Metadata = { title: 'Jobs' }

export default async function JobsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const params = await loadJobsParams(searchParams)
  await preload(read('jobs', params))
  if (params.group) await preload(read('jobsByEval', params))
  await preload(read('launchChoices', {}))
  return (
    <Preloaded>
      <JobsClient />
    </Preloaded>
  )
}
