import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { parseLatest } from '@/lib/domain/job/latest'
import { listComparedJobs, resolveBaseline } from '@/lib/store/compare/compared-jobs'
import { getOverview } from '@/lib/store/compare/get-overview'
import { listJobChoices } from '@/lib/store/compare/list-job-choices'
import { CompareClient } from './client'
import {
  comparedJobsUrl,
  comparisonUrl,
  jobChoicesUrl,
  loadCompareParams,
  queryOf,
  versionOf,
  withinLimit,
  withJobs,
} from './search-params'

export const metadata: Metadata = { title: 'Compare' }

export default async function ComparePage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const params = await loadCompareParams(searchParams)
  const ids = withinLimit(params.job)
  const query = queryOf(params)
  const jobs = await load((store) => listComparedJobs(store, ids))
  // The Jobs must stay the same while they are looked at, and in a link that is passed on.
  if (ids.some(parseLatest)) {
    const baseline = await load((store) => resolveBaseline(store, ids, query.baseline ?? ''))
    redirect(withJobs({ ...(await searchParams), baseline: baseline || undefined }, jobs))
  }
  const comparison = await load((store) => getOverview(store, ids, query))
  const choices = await load((store) => listJobChoices(store, ''))
  return (
    <CompareClient
      jobs={{ url: comparedJobsUrl(ids), data: jobs }}
      comparison={{
        url: comparisonUrl(
          jobs.map(({ id }) => id),
          query,
        ),
        data: comparison,
        version: versionOf(jobs),
      }}
      choices={{ url: jobChoicesUrl(''), data: choices }}
    />
  )
}
