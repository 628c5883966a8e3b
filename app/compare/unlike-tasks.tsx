'use client'

import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { UnlikeTasksCard } from '@/components/compare/unlike-tasks-card'
import { type BenchmarkOverview, UNLIKE_PAGE_SIZE, type UnlikeList } from '@/lib/results/compare/overview'
import type { OverviewWithChoices } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { compareParams } from './search-params'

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
  const [wanted, setPage] = useQueryState(`${list}_page`, compareParams[`${list}_page`])
  const total = benchmark[`${list}_count`]
  const page = Math.max(1, Math.min(wanted, Math.ceil(total / UNLIKE_PAGE_SIZE)))
  const asked = { job_ids: jobs.map(({ id }) => id), query, benchmark: benchmark.name, list, page }
  const { data } = useRead(page > 1 ? read('unlikeTasks', asked) : null, { version: total })
  if (total === 0) return null
  return (
    <UnlikeTasksCard
      list={list}
      tasks={(page > 1 && data) || benchmark[list]}
      jobs={jobs}
      actions={actions}
      paging={{ page, pageSize: UNLIKE_PAGE_SIZE, total, onPage: (next) => void setPage(next) }}
    />
  )
}
