'use client'

import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { pageParser } from '@/app/_lib/paging'
import { useServerData } from '@/app/_lib/use-server-data'
import { UnlikeTasksCard } from '@/components/compare/unlike-tasks-card'
import { type BenchmarkOverview, UNLIKE_PAGE_SIZE, type UnlikeList } from '@/lib/results/compare/overview'
import type { OverviewWithChoices } from '@/lib/store/compare/get-overview'
import { unlikeTasksUrl } from './search-params'

interface UnlikeTasksProps {
  overview: OverviewWithChoices
  benchmark: BenchmarkOverview
  list: UnlikeList
  actions?: ReactNode
}

/** The overview brings the first page, and the server the rest. */
export function UnlikeTasks({
  overview: { jobs, query },
  benchmark,
  list,
  actions,
}: UnlikeTasksProps): ReactNode {
  const [wanted, setPage] = useQueryState(`${list}_page`, pageParser)
  const total = benchmark[`${list}_count`]
  const page = Math.max(1, Math.min(wanted, Math.ceil(total / UNLIKE_PAGE_SIZE)))
  const ids = jobs.map(({ id }) => id)
  const urlOf = (page: number): string =>
    unlikeTasksUrl(ids, query, { benchmark: benchmark.name, list, page })
  const tasks = useServerData(urlOf(page), {
    preloaded: { url: urlOf(1), data: benchmark[list], version: total },
    version: total,
  })
  if (total === 0) return null
  return (
    <UnlikeTasksCard
      list={list}
      tasks={tasks ?? []}
      jobs={jobs}
      actions={actions}
      paging={{ page, pageSize: UNLIKE_PAGE_SIZE, total, onPage: (next) => void setPage(next) }}
    />
  )
}
