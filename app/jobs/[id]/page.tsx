import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { SearchParams } from 'nuqs/server'
import { cache, type ReactNode } from 'react'
import { currentChoice } from '@/app/_lib/authorize'
import { load } from '@/app/_lib/load'
import { preload, Preloaded } from '@/app/_lib/preload'
import { read } from '@/lib/page-api/read'
import { hasShortTrials } from '@/lib/store/jobs/has-short-trials'
import { findJob } from '@/lib/store/jobs/job-row'
import { inProject } from '@/lib/viewing/project-address'
import { JobClient } from './client'
import { loadJobParams } from './search-params'

interface JobPageProps {
  params: Promise<{ id: string }>
  searchParams: Promise<SearchParams>
}

/** The address may say `latest`, and the page must stay with the Job that it opened on. */
const findNamedJob = cache((typed: string) => load((store) => findJob(store, typed)))

export async function generateMetadata({ params }: JobPageProps): Promise<Metadata> {
  return { title: (await findNamedJob((await params).id)).name }
}

export default async function JobPage({ params, searchParams }: JobPageProps): Promise<ReactNode> {
  // Unlike the metadata, a page gets its path still encoded, and the tag of `latest:TAG` may be any text.
  const { id: job_id, plan } = await findNamedJob(decodeURIComponent((await params).id))
  if (plan.scan)
    redirect(inProject(`/jobs/${plan.scan.job_id}?tab=causes`, (await currentChoice()).required ?? null))
  // The first tab is settled here, so that the tab of a running Job does not change under its reader.
  const [{ revision }, isShort, query] = await Promise.all([
    preload(read('job', { job_id })),
    load((store) => hasShortTrials(store, { id: job_id })),
    loadJobParams(searchParams),
  ])
  const firstTab = isShort ? 'answers' : 'tasks'
  await Promise.all([
    preload(read('jobOverview', { job_id }), revision),
    preload(read('jobTab', { job_id, ...query, tab: query.tab ?? firstTab }), revision),
  ])
  return (
    <Preloaded>
      <JobClient jobId={job_id} firstTab={firstTab} />
    </Preloaded>
  )
}
