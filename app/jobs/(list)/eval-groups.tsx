'use client'

import { createSerializer, useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { EvalGroup } from '@/components/jobs/eval-group'
import { Pager } from '@/components/ui/pager'
import { EVALS_PER_PAGE } from '@/lib/page-api/paging'
import { read } from '@/lib/page-api/read'
import { jobsParsers } from './search-params'

const withParams = createSerializer(jobsParsers)

export function EvalGroups(): ReactNode {
  const [params, setParams] = useQueryStates(jobsParsers, { history: 'push' })
  const { data } = useRead(read('jobsByEval', params))
  if (!data) return <p className="py-8 text-center text-muted">Reading the evals…</p>
  return (
    <div className="space-y-6">
      {data.items.map((group) => (
        <EvalGroup
          key={group.name}
          group={group}
          jobsHref={withParams('/jobs', { ...params, eval: group.name, group: null, page: null })}
        />
      ))}
      <Pager
        page={params.page}
        pageSize={EVALS_PER_PAGE}
        total={data.total}
        rows={data.items.length}
        onPage={(page, options) => setParams({ page }, options)}
      />
    </div>
  )
}
