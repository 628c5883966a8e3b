import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { preload, Preloaded } from '@/app/_lib/preload'
import { parseLatest } from '@/lib/domain/job/latest'
import { read } from '@/lib/page-api/read'
import { resolveBaseline } from '@/lib/store/compare/compared-jobs'
import { CompareClient } from './client'
import { loadCompareParams, queryOf, versionOf, withinLimit, withJobs } from './search-params'

export const metadata: Metadata = { title: 'Compare' }

export default async function ComparePage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const params = await loadCompareParams(searchParams)
  const ids = withinLimit(params.job)
  const query = queryOf(params)
  const { jobs, gone } = await preload(read('comparedJobs', { job_ids: ids }))
  const job_ids = jobs.map(({ id }) => id)
  // The Jobs must stay the same while they are looked at, and in a link that is passed on.
  if (ids.some((typed) => parseLatest(typed) && !gone.includes(typed))) {
    const present = ids.filter((typed) => !gone.includes(typed))
    const baseline = await load((store) => resolveBaseline(store, present, query.baseline ?? ''))
    redirect(withJobs({ ...(await searchParams), baseline: baseline || undefined }, [...job_ids, ...gone]))
  }
  await preload(read('comparison', { job_ids, query }), versionOf(jobs))
  await preload(read('jobChoices', { search: '' }))
  return (
    <Preloaded>
      <CompareClient />
    </Preloaded>
  )
}
