'use client'

import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { UnlikeTasksCard } from '@/components/compare/unlike-tasks-card'
import type { UnlikeList } from '@/lib/results/compare/left-out'
import { type BenchmarkOverview, UNLIKE_PAGE_SIZE } from '@/lib/results/compare/overview'
import type { OverviewWithChoices } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { compareParams } from './search-params'

interface UnlikeTasksProps {
  overview: OverviewWithChoices
  benchmark: BenchmarkOverview
  list: UnlikeList
  version: number
  actions?: ReactNode
}

export function UnlikeTasks({
  overview: { jobs, query },
  benchmark,
  list,
  version,
  actions,
}: UnlikeTasksProps): ReactNode {
  const [wanted, setPage] = useQueryState(`${list}_page`, compareParams[`${list}_page`])
  const total = benchmark.counts[list]
  const page = Math.max(1, Math.min(wanted, Math.ceil(total / UNLIKE_PAGE_SIZE)))
  const asked = { job_ids: jobs.map(({ id }) => id), query, benchmark: benchmark.name, list, page }
  const { data } = useRead(total > 0 ? read('unlikeTasks', asked) : null, { version })
  if (total === 0) return null
  return (
    <UnlikeTasksCard
      list={list}
      tasks={data}
      actions={actions}
      paging={{ page, pageSize: UNLIKE_PAGE_SIZE, total, onPage: (next) => void setPage(next) }}
    />
  )
}
