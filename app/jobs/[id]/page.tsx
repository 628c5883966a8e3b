import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import { cache, type ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { getJob } from '@/lib/store/jobs/get-job'
import { getJobOverview } from '@/lib/store/jobs/get-job-overview'
import { JobClient } from './client'
import { readTab } from './read-tab'
import { loadJobParams, overviewUrl, tabUrl } from './search-params'

interface JobPageProps {
  params: Promise<{ id: string }>
  searchParams: Promise<SearchParams>
}

const loadJob = cache((id: string) => load((store) => getJob(store, id)))

export async function generateMetadata({ params }: JobPageProps): Promise<Metadata> {
  return { title: (await loadJob((await params).id)).name }
}

export default async function JobPage({ params, searchParams }: JobPageProps): Promise<ReactNode> {
  // Unlike the metadata, a page gets its path still encoded, and the tag of `latest:TAG` may be any text.
  const job = await loadJob(decodeURIComponent((await params).id))
  const view = await loadJobParams(searchParams)
  const data = await load((store) => readTab(store, job.id, view))
  const overview = await load((store) => getJobOverview(store, job.id))
  return (
    <JobClient
      initialJob={job}
      preloadedOverview={{ url: overviewUrl(job.id), version: job.revision, data: overview }}
      preloadedTab={{ url: tabUrl(job.id, view), version: job.revision, data }}
    />
  )
}
